/* The faults that a scenario injects, from their step to their healing. */
#include "plugin/faults.h"

#include "disk/outside.h"
#include "runner/task.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

enum {
  /* No file operation of a task or step makes more system calls than this. */
  CALLS_PER_OPERATION = 16,
};

/* A `busy` that names several allocations makes one of these for each. */
typedef struct {
  const SimStep *step;
  guint number;
  SimSelector about;       /* What the step named, and what follows from that. */
  SimCallFault *in_plugin; /* fail, hold */
  guint id;                /* The disk's ID for a break, or the pin of a busy. */
  const SimNode *node;     /* With `path`, where on the disk it lies; else both are NULL. */
  const char *path;
  gboolean struck; /* A break that is known to have. */
  gboolean healed;
  GList link;
} Fault;

static Fault *add_fault(SimRunner *runner, const SimStep *step) {
  Fault *fault = sim_arena_array(runner->world->arena, Fault, 1);
  *fault = (Fault){
      .step = step, .number = runner->world->log.step, .about = step->select, .link.data = fault};
  if (runner->world->nodes.len == 1)
    fault->about.node = runner->world->nodes.items[0].spec;
  if (runner->world->volumes.len == 1 && step->select.path == NULL && !step->in_state)
    fault->about.volume = runner->world->volumes.items[0].spec;
  g_queue_push_tail_link(&runner->faults, &fault->link);
  return fault;
}

/* Notes where a fault on the disk lies, so that `heal` can name it by path or by volume. */
static void locate(Fault *fault, const SimNode *node, const char *path) {
  fault->about.node = node->spec;
  fault->node = node;
  fault->path = path;
  const SimMount *mount = sim_node_mount_at(node, path);
  if (fault->about.volume == NULL && mount != NULL && mount->backing != NULL &&
      mount->backing->spec != NULL)
    fault->about.volume = sim_world_volume(node->world, mount->backing->spec)->spec;
}

static void tell_rules(SimRunner *runner, const Fault *fault) {
  const SimVolume *volume = sim_world_volume(runner->world, fault->about.volume);
  sim_rules_note_disk_fault(runner->rules, fault->node, volume != NULL ? volume->actual : NULL);
}

static void note_strike(SimRunner *runner, Fault *fault) {
  if (fault->step->verb != SIM_VERB_BREAK || fault->struck)
    return;
  guint64 count = 0;
  GError *error = NULL;
  if (!sim_disk_count_strikes(runner->world->disk, fault->id, &count, &error))
    sim_runner_abort(runner, error);
  fault->struck = count > 0;
  if (fault->struck)
    tell_rules(runner, fault);
}

void sim_runner_note_strikes(SimRunner *runner) {
  SIM_EACH_LINK (Fault, fault, runner->faults)
    note_strike(runner, fault);
}

/* Only a real driver has a state. Where it keeps a volume shows when that is first published. */
static gboolean can_reach(SimRunner *runner, const SimStep *step, const SimVolume *volume) {
  if (!sim_plugin_is_real(runner->plugin))
    return !step->in_state ||
           (!step->optional && sim_runner_skip(runner, "needs a real driver, to break its state"));
  return volume == NULL || !volume->actual->exists ||
         sim_contents_is_adopted(volume->actual->contents) ||
         sim_runner_skip(
             runner,
             "needs volume %s to have been published from the driver's ${STATE}, to break it",
             volume->spec->ref);
}

/* `node` is NULL for all. Returns NULL if the step fails. */
static Fault *break_disk(SimRunner *runner, const SimStep *step, const SimNode *node) {
  const SimVolume *volume = sim_world_volume(runner->world, step->select.volume);
  if (!can_reach(runner, step, volume))
    return NULL;
  SimContents *state = step->in_state && node != NULL ? node->driver_state : NULL;
  SimDiskFault fault = {
      .root = node != NULL ? node->root : NULL,
      .contents = volume != NULL ? volume->actual->contents : state,
      .path = step->select.path != NULL ? sim_runner_path(runner, step) : NULL,
      .ops = step->ops,
      .errnum = step->errnum,
      .hang = step->hang,
      .delay = step->duration,
      .skip = step->skip,
      .times = step->times,
  };
  if (volume != NULL && fault.contents == NULL)
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step),
                        "volume %s cannot break: it does not exist yet", volume->spec->ref);
  if (fault.contents == NULL && fault.path == NULL)
    return NULL;

  guint id = 0;
  GError *error = NULL;
  if (!sim_disk_break(runner->world->disk, &fault, &id, &error)) {
    sim_runner_abort(runner, error);
    return NULL;
  }
  Fault *added = add_fault(runner, step);
  added->id = id;
  if (step->in_state)
    added->node = node;
  if (node != NULL && fault.path != NULL)
    locate(added, node, fault.path);
  return added;
}

static void heal_fault(SimRunner *runner, Fault *fault);

typedef struct {
  SimRunner *runner;
  Fault *fault;
  SimVolumeOnNode *on_node;
} Cure;

static void cure_when_unmounted(gpointer data) {
  const Cure *cure = data;
  SimRunner *runner = cure->runner;
  if ((cure->on_node->mounts.length > 0 &&
       sim_cond_wait(runner->sched, &cure->on_node->unmounted, SIM_FOREVER) != SIM_WOKEN) ||
      cure->fault->healed)
    return;
  sim_world_note(runner->world, cure->on_node->node,
                 sim_world_volume(runner->world, cure->fault->step->select.volume),
                 "the break of step %u ends with the volume's last mount", cure->fault->number);
  heal_fault(runner, cure->fault);
}

/* The fault is in the filesystem as each node has it mounted now, so a fresh mount is sound. */
static void break_mounts(SimRunner *runner, const SimStep *step) {
  const SimVolume *volume = sim_world_volume(runner->world, step->select.volume);
  const SimNode *only = sim_world_node(runner->world, step->select.node);
  gboolean mounted = FALSE;
  SIM_EACH_LINK (SimVolumeOnNode, on_node, volume->actual->mounted) {
    if (only != NULL && on_node->node != only)
      continue;
    mounted = TRUE;
    Cure cure = {runner, break_disk(runner, step, on_node->node), on_node};
    if (cure.fault == NULL)
      return;
    cure.fault->about.node = on_node->node->spec;
    sim_spawn(runner->background, cure_when_unmounted, g_memdup2(&cure, sizeof cure), g_free);
  }
  if (!mounted)
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step),
                        "volume %s cannot break until it is unstaged: it is not mounted on %s",
                        volume->spec->ref, only != NULL ? only->name : "any node");
}

static void pin(SimRunner *runner, const SimStep *step, const SimNode *node, const char *path) {
  guint id = 0;
  int failure = sim_root_pin(node->root, path, &id);
  if (failure != 0) {
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step),
                        "cannot keep %s busy on %s: %s", sim_path_label(runner->world, path),
                        node->name, g_strerror(failure));
    return;
  }
  Fault *fault = add_fault(runner, step);
  fault->id = id;
  locate(fault, node, path);
  tell_rules(runner, fault);
}

static void keep_busy(SimRunner *runner, const SimStep *step) {
  if (step->select.job.spec == NULL) {
    const char *path = sim_runner_path(runner, step);
    if (path != NULL)
      pin(runner, step, sim_world_node(runner->world, step->select.node), path);
    return;
  }

  g_autofree char *problem = NULL;
  g_autoptr(GPtrArray) uses = sim_runner_select_uses(runner, &step->select, &problem);
  if (uses == NULL) {
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step), "%s", problem);
    return;
  }
  for (guint i = 0; i < uses->len; i++) {
    const SimUse *use = uses->pdata[i];
    pin(runner, step, use->alloc->node, use->target);
  }
}

void sim_runner_inject(SimRunner *runner, const SimStep *step) {
  if (step->until == SIM_UNTIL_UNSTAGED)
    break_mounts(runner, step);
  else if (step->verb == SIM_VERB_BREAK)
    break_disk(runner, step, sim_world_node(runner->world, step->select.node));
  else if (step->verb == SIM_VERB_BUSY)
    keep_busy(runner, step);
  else
    add_fault(runner, step)->in_plugin = sim_plugin_arm(runner->plugin, step);
}

static void check_fired(SimRunner *runner, Fault *fault) {
  const SimStep *step = fault->step;
  note_strike(runner, fault);
  gboolean fired = fault->in_plugin != NULL ? fault->in_plugin->fired > 0
                                            : fault->struck || step->verb == SIM_VERB_BUSY;
  /* A break that waits for an unmount is there to show that the unmount comes first. */
  if (fired || step->optional || step->until == SIM_UNTIL_UNSTAGED)
    return;
  sim_rules_fail_step(runner->rules, sim_runner_site(runner, step),
                      "the %s of step %u never fired: no %s that it matches came; add "
                      "`optional: true` if none has to",
                      sim_name_of(&sim_verb_names, step->verb), fault->number,
                      fault->in_plugin != NULL ? sim_name_of(&sim_call_names, step->select.call)
                                               : "file operation");
}

static void heal_fault(SimRunner *runner, Fault *fault) {
  check_fired(runner, fault);
  g_queue_unlink(&runner->faults, &fault->link);
  fault->healed = TRUE;

  GError *error = NULL;
  if (fault->in_plugin != NULL)
    sim_plugin_disarm(runner->plugin, fault->in_plugin);
  else if (fault->step->verb == SIM_VERB_BUSY)
    sim_root_unpin(sim_world_node(runner->world, fault->about.node)->root, fault->id);
  else if (!sim_disk_heal(runner->world->disk, fault->id, &error))
    sim_runner_abort(runner, error);
}

static void heal_where(SimRunner *runner, gboolean (*wanted)(const Fault *, const SimSelector *),
                       const SimSelector *selector) {
  for (GList *link = runner->faults.head, *next = NULL; link != NULL; link = next) {
    next = link->next;
    if (wanted(link->data, selector))
      heal_fault(runner, link->data);
  }
}

/* One path can be written in several ways, and "<staging:VOLUME>" can come to mean another. */
static gboolean lies_at(const Fault *fault, const char *written) {
  return fault->path != NULL &&
         (g_strcmp0(written, fault->about.path) == 0 ||
          g_strcmp0(sim_path_resolve(fault->node->world, fault->node, written, NULL),
                    fault->path) == 0);
}

/* Whether the fault names all that the selector does. */
static gboolean is_named(const Fault *fault, const SimSelector *selector) {
  const SimSelector *about = &fault->about;
  return (selector->call == SIM_CALL_NONE || selector->call == about->call) &&
         (selector->volume == NULL || selector->volume == about->volume) &&
         (selector->node == NULL || selector->node == about->node) &&
         (selector->job.spec == NULL || selector->job.spec == about->job.spec) &&
         (selector->path == NULL || lies_at(fault, selector->path));
}

static gboolean is_waiting_hold(const Fault *fault, const SimSelector *selector) {
  return fault->step->verb == SIM_VERB_HOLD && fault->step->times != 0 && fault->in_plugin->armed &&
         is_named(fault, selector);
}

static gboolean is_not_kept(const Fault *fault, const SimSelector *selector G_GNUC_UNUSED) {
  return !fault->step->keep;
}

void sim_runner_release(SimRunner *runner, const SimStep *step) {
  /* With no call to let go, the hold must not catch a later one that nobody will release. */
  if (sim_plugin_release(runner->plugin, &step->select) == 0)
    heal_where(runner, is_waiting_hold, &step->select);
}

void sim_runner_heal(SimRunner *runner, const SimStep *step) {
  heal_where(runner, is_named, &step->select);
  if (step->select.path == NULL)
    sim_plugin_release(runner->plugin, &step->select);
}

static void exempt_volumes(SimRunner *runner, const Fault *fault) {
  const SimVolume *volume = sim_world_volume(runner->world, fault->about.volume);
  if (volume != NULL || fault->about.job.spec == NULL) {
    sim_rules_exempt(runner->rules, volume != NULL ? volume->actual : NULL);
    return;
  }
  SIM_EACH_LINK (SimAlloc, alloc, runner->world->allocs)
    SIM_EACH (use, alloc->uses)
      if (use->volume != NULL && sim_job_ref_covers(&fault->about.job, alloc))
        sim_rules_exempt(runner->rules, use->volume->actual);
}

void sim_runner_heal_at_end(SimRunner *runner) {
  heal_where(runner, is_not_kept, NULL);
  SIM_EACH_LINK (Fault, fault, runner->faults)
    exempt_volumes(runner, fault);
}

void sim_runner_check_kept_faults(SimRunner *runner) {
  SIM_EACH_LINK (Fault, fault, runner->faults)
    check_fired(runner, fault);
}

SimDuration sim_runner_disk_timeout(const SimRunner *runner) {
  SimDuration timeout = 0;
  SIM_EACH_LINK (Fault, fault, runner->faults)
    if (fault->step->verb == SIM_VERB_BREAK)
      timeout += SIM_MILLISECOND + CALLS_PER_OPERATION * MIN(fault->step->duration, SIM_HOUR);
  return timeout;
}

/* The faults that lie on the disk: `break` and `busy`. */
#include "disk/outside.h"
#include "runner/faults.h"
#include "runner/task.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

/* Notes where a fault on the disk lies, so that `heal` can name it by path or by volume. */
static void locate(SimFault *fault, const SimNode *node, const char *path) {
  fault->about.node = node->spec;
  fault->node = node;
  fault->path = path;
  const SimMount *mount = sim_node_mount_at(node, path);
  if (fault->about.volume == NULL && mount != NULL && mount->backing != NULL &&
      mount->backing->spec != NULL)
    fault->about.volume = sim_world_volume(node->world, mount->backing->spec)->spec;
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
static SimFault *break_disk(SimRunner *runner, const SimStep *step, const SimNode *node) {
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
  SimFault *added = sim_fault_add(runner, step);
  added->id = id;
  if (step->in_state)
    added->node = node;
  if (node != NULL && fault.path != NULL)
    locate(added, node, fault.path);
  return added;
}

typedef struct {
  SimRunner *runner;
  SimFault *fault;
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
  sim_fault_heal(runner, cure->fault);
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
  SimFault *fault = sim_fault_add(runner, step);
  fault->id = id;
  locate(fault, node, path);
  sim_fault_tell_rules(runner, fault);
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

void sim_fault_lay_on_disk(SimRunner *runner, const SimStep *step) {
  if (step->verb == SIM_VERB_BUSY)
    keep_busy(runner, step);
  else if (step->until == SIM_UNTIL_UNSTAGED)
    break_mounts(runner, step);
  else
    break_disk(runner, step, sim_world_node(runner->world, step->select.node));
}

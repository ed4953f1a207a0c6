/* The faults that a scenario injects, from their step to their healing. */
#include "runner/faults.h"

#include "disk/outside.h"
#include "runner/task.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

enum {
  /* No file operation of a task or step makes more system calls than this. */
  CALLS_PER_OPERATION = 16,
};

SimFault *sim_fault_add(SimRunner *runner, const SimStep *step) {
  SimFault *fault = sim_arena_array(runner->world->arena, SimFault, 1);
  *fault = (SimFault){
      .step = step, .number = runner->world->log.step, .about = step->select, .link.data = fault};
  if (runner->world->nodes.len == 1)
    fault->about.node = runner->world->nodes.items[0].spec;
  if (runner->world->volumes.len == 1 && step->select.path == NULL && !step->in_state)
    fault->about.volume = runner->world->volumes.items[0].spec;
  g_queue_push_tail_link(&runner->faults, &fault->link);
  return fault;
}

void sim_fault_tell_rules(SimRunner *runner, const SimFault *fault) {
  const SimVolume *volume = sim_world_volume(runner->world, fault->about.volume);
  sim_rules_note_disk_fault(runner->rules, fault->node, volume != NULL ? volume->actual : NULL);
}

static void note_strike(SimRunner *runner, SimFault *fault) {
  if (fault->step->verb != SIM_VERB_BREAK || fault->struck)
    return;
  guint64 count = 0;
  GError *error = NULL;
  if (!sim_disk_count_strikes(runner->world->disk, fault->id, &count, &error))
    sim_runner_abort(runner, error);
  fault->struck = count > 0;
  if (fault->struck)
    sim_fault_tell_rules(runner, fault);
}

void sim_runner_note_strikes(SimRunner *runner) {
  SIM_EACH_LINK (SimFault, fault, runner->faults)
    note_strike(runner, fault);
}

void sim_runner_inject(SimRunner *runner, const SimStep *step) {
  if (step->verb == SIM_VERB_BREAK || step->verb == SIM_VERB_BUSY)
    sim_fault_lay_on_disk(runner, step);
  else
    sim_fault_add(runner, step)->in_plugin = sim_plugin_arm(runner->plugin, step);
}

static void check_fired(SimRunner *runner, SimFault *fault) {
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

void sim_fault_heal(SimRunner *runner, SimFault *fault) {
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

static void heal_where(SimRunner *runner, gboolean (*wanted)(const SimFault *, const SimSelector *),
                       const SimSelector *selector) {
  for (GList *link = runner->faults.head, *next = NULL; link != NULL; link = next) {
    next = link->next;
    if (wanted(link->data, selector))
      sim_fault_heal(runner, link->data);
  }
}

/* One path can be written in several ways, and "<staging:VOLUME>" can come to mean another. */
static gboolean lies_at(const SimFault *fault, const char *written) {
  return fault->path != NULL &&
         (g_strcmp0(written, fault->about.path) == 0 ||
          g_strcmp0(sim_path_resolve(fault->node->world, fault->node, written, NULL),
                    fault->path) == 0);
}

/* Whether the fault names all that the selector does. */
static gboolean is_named(const SimFault *fault, const SimSelector *selector) {
  const SimSelector *about = &fault->about;
  return (selector->call == SIM_CALL_NONE || selector->call == about->call) &&
         (selector->volume == NULL || selector->volume == about->volume) &&
         (selector->node == NULL || selector->node == about->node) &&
         (selector->job.spec == NULL || selector->job.spec == about->job.spec) &&
         (selector->path == NULL || lies_at(fault, selector->path));
}

static gboolean is_waiting_hold(const SimFault *fault, const SimSelector *selector) {
  return fault->step->verb == SIM_VERB_HOLD && fault->step->times != 0 && fault->in_plugin->armed &&
         is_named(fault, selector);
}

static gboolean is_not_kept(const SimFault *fault, const SimSelector *selector G_GNUC_UNUSED) {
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

static void exempt_volumes(SimRunner *runner, const SimFault *fault) {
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
  SIM_EACH_LINK (SimFault, fault, runner->faults)
    exempt_volumes(runner, fault);
}

void sim_runner_check_kept_faults(SimRunner *runner) {
  SIM_EACH_LINK (SimFault, fault, runner->faults)
    check_fired(runner, fault);
}

SimDuration sim_runner_disk_timeout(const SimRunner *runner) {
  SimDuration timeout = 0;
  SIM_EACH_LINK (SimFault, fault, runner->faults)
    if (fault->step->verb == SIM_VERB_BREAK)
      timeout += SIM_MILLISECOND + CALLS_PER_OPERATION * MIN(fault->step->duration, SIM_HOUR);
  return timeout;
}

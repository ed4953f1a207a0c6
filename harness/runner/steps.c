/* Carrying out one step: start it, see it to its end, and let the system settle. */
#include "runner/expect.h"
#include "runner/task.h"
#include "world/node.h"

/* Steps that only look, or set a trap, give the system nothing to do. */
static gboolean can_stir_system(const SimStep *step) {
  switch (step->verb) {
  case SIM_VERB_WRITE:
  case SIM_VERB_FAIL:
  case SIM_VERB_HOLD:
  case SIM_VERB_BREAK:
  case SIM_VERB_BUSY:
  case SIM_VERB_EXPECT:
    return FALSE;
  default:
    return TRUE;
  }
}

static gboolean perform_own(SimRunner *runner, const SimStep *step) {
  switch (step->verb) {
  case SIM_VERB_WRITE:
    return sim_runner_write(runner, step);
  case SIM_VERB_WAIT:
    return sim_sleep(runner->sched, step->duration);
  case SIM_VERB_FAIL:
  case SIM_VERB_HOLD:
  case SIM_VERB_BREAK:
  case SIM_VERB_BUSY:
    sim_runner_inject(runner, step);
    return TRUE;
  case SIM_VERB_RELEASE:
    sim_runner_release(runner, step);
    return TRUE;
  case SIM_VERB_HEAL:
    sim_runner_heal(runner, step);
    return TRUE;
  case SIM_VERB_UNMOUNT:
  case SIM_VERB_REMOVE_PATH:
    return sim_runner_disk_step(runner, step);
  case SIM_VERB_LOSE:
    sim_runner_lose_volume(runner, step);
    return TRUE;
  case SIM_VERB_EXPECT:
    return sim_runner_expect(runner, step);
  default:
    g_assert_not_reached();
  }
}

static gboolean issue(SimRunner *runner, const SimStep *step, GPtrArray *unfinished) {
  SimIssuedStep *issued = sim_runner_issue(runner, step);
  g_ptr_array_add(unfinished, issued);
  return issued != NULL;
}

/* Ends the partitions that a `heal` names. Only `node` can pick among them. */
static gboolean reconnect(SimRunner *runner, const SimSelector *select, GPtrArray *unfinished) {
  if (select->call != SIM_CALL_NONE || select->volume != NULL || select->job.spec != NULL ||
      select->path != NULL)
    return TRUE;
  SIM_EACH (node, runner->world->nodes) {
    if (!node->partitioned || (select->node != NULL && select->node != node->spec))
      continue;
    SimStep healing = {.verb = SIM_VERB_PARTITION, .text = "heal", .select.node = node->spec};
    if (!issue(runner, sim_arena_copy(runner->world->arena, &healing, sizeof healing), unfinished))
      return FALSE;
  }
  return TRUE;
}

/* Adds to `unfinished` what the system has yet to finish. */
static gboolean start(SimRunner *runner, const SimStep *step, GPtrArray *unfinished) {
  if (step->verb == SIM_VERB_PARALLEL) {
    SIM_EACH (part, step->parallel)
      if (!start(runner, part, unfinished))
        return FALSE;
    return TRUE;
  }
  if (sim_verb_is_for_system(step->verb))
    return issue(runner, step, unfinished);
  return perform_own(runner, step) &&
         (step->verb != SIM_VERB_HEAL || reconnect(runner, &step->select, unfinished));
}

static gboolean finish(const GPtrArray *unfinished) {
  for (guint i = 0; i < unfinished->len; i++)
    if (!sim_runner_finish(unfinished->pdata[i]))
      return FALSE;
  return TRUE;
}

gboolean sim_runner_perform(SimRunner *runner, const SimStep *step) {
  g_autoptr(GPtrArray) unfinished = g_ptr_array_new();
  return start(runner, step, unfinished) && finish(unfinished) &&
         (!can_stir_system(step) || sim_runner_come_to_rest(runner));
}

gboolean sim_runner_heal_partitions(SimRunner *runner) {
  g_autoptr(GPtrArray) unfinished = g_ptr_array_new();
  return reconnect(runner, &(SimSelector){0}, unfinished) && finish(unfinished);
}

/* Expectations about a job: its state, and what its tasks see. */
#include "runner/access.h"
#include "runner/expect.h"
#include "runner/task.h"
#include "world/node.h"
#include "world/volume.h"

enum {
  LONGEST_QUOTE = 60,
};

static char *state_mismatch(const char *name, SimJobState state, SimJobState expected) {
  if (state == expected)
    return NULL;
  return g_strdup_printf(
      "job %s should be %s, but is %s", name, sim_name_of(&sim_job_state_names, expected),
      state != SIM_JOB_NONE ? sim_name_of(&sim_job_state_names, state) : "not there");
}

static char *check_generation(SimRunner *runner, const SimJobRef *ref, SimJobState expected) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(runner->world, ref);
  if (allocs->len == 0)
    return g_strdup_printf("job %s has had no allocation number %u", ref->spec->name,
                           ref->generation);
  char *mismatch = NULL;
  for (guint i = 0; mismatch == NULL && i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    mismatch = state_mismatch(alloc->name, alloc->state, expected);
  }
  return mismatch;
}

static char *check_state(SimRunner *runner, const SimJobRef *ref, SimJobState expected) {
  if (ref->generation != 0)
    return check_generation(runner, ref, expected);
  const SimJob *job = sim_world_job(runner->world, ref->spec);
  guint places = sim_job_n_places(job);
  if (!ref->index.given && places <= 1)
    return state_mismatch(job->spec->name, sim_job_state(job), expected);

  guint first = ref->index.given ? (guint)ref->index.value : 0;
  for (guint index = first; index < (ref->index.given ? first + 1 : places); index++) {
    SimJobState state = sim_job_place_state(job, index);
    if (state != expected && (ref->index.given || !sim_job_has_left_place(job, index))) {
      g_autofree char *name = g_strdup_printf("%s.%u", job->spec->name, index);
      return state_mismatch(name, state, expected);
    }
  }
  return NULL;
}

static char *check_node(SimRunner *runner, const SimJobRef *ref, const SimNodeSpec *expected) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(runner->world, ref);
  const SimJob *job = sim_world_job(runner->world, ref->spec);
  guint places = ref->index.given || ref->generation != 0 ? 1 : sim_job_n_places(job);
  if (allocs->len < MAX(places, 1))
    return g_strdup_printf("job %s should be on %s, but is not placed", ref->spec->name,
                           expected->name);
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    if (places > 1 && sim_job_has_left_place(job, alloc->index))
      continue;
    if (alloc->node != sim_world_node(runner->world, expected))
      return g_strdup_printf("job %s should be on %s, but is on %s", alloc->name, expected->name,
                             alloc->node != NULL ? alloc->node->name : "no node yet");
  }
  return NULL;
}

static char *check_sees(SimRunner *runner, const SimUse *use, const SimVolumeSpec *expected) {
  int result = sim_runner_look(runner, use);
  const SimMount *mount = use->mount;
  const SimBacking *shown = mount != NULL ? mount->backing : NULL;
  if (result == 0 && shown == sim_world_volume(runner->world, expected)->declared)
    return NULL;

  const char *name = use->alloc->name;
  if (result != 0)
    return g_strdup_printf("job %s should see volume %s, but its mount gives %s", name,
                           expected->ref, sim_access_describe(result));
  return g_strdup_printf("job %s should see volume %s, but sees %s", name, expected->ref,
                         shown != NULL ? sim_backing_name(shown) : "the node's own disk");
}

static char *describe_read(int result, const char *data) {
  if (result != 0 || data == NULL)
    return g_strdup(sim_access_describe(result));
  g_autofree char *text = g_utf8_make_valid(data, -1);
  gboolean is_long = g_utf8_strlen(text, -1) > LONGEST_QUOTE;
  if (is_long)
    *g_utf8_offset_to_pointer(text, LONGEST_QUOTE) = '\0';
  return g_strdup_printf("\"%s\"%s", text, is_long ? "..." : "");
}

static char *check_file(SimRunner *runner, const SimUse *use, const SimStep *step) {
  g_autofree char *data = NULL;
  int result = sim_runner_read(runner, use, step->file, &data);
  if (result == step->errnum && (step->data == NULL || g_strcmp0(data, step->data) == 0))
    return NULL;

  g_autofree char *expected = describe_read(step->errnum, step->data);
  g_autofree char *found = describe_read(result, data);
  return g_strdup_printf("job %s should get %s from reading %s, but got %s", use->alloc->name,
                         expected, step->file != NULL ? step->file : "its device", found);
}

/* Among several mounts, `sees` alone means the one that was asked for that volume. */
static GPtrArray *select_uses(SimRunner *runner, const SimStep *step, char **out_problem) {
  SimSelector selector = step->select;
  if (selector.volume == NULL && selector.as == NULL && step->expect->sees != NULL) {
    g_autofree char *ignored = NULL;
    selector.volume = step->expect->sees;
    GPtrArray *uses = sim_runner_select_uses(runner, &selector, &ignored);
    if (uses != NULL)
      return uses;
  }
  return sim_runner_select_uses(runner, &step->select, out_problem);
}

char *sim_expect_job(SimRunner *runner, const SimStep *step) {
  const SimExpect *expect = step->expect;
  char *mismatch =
      expect->state != SIM_JOB_NONE ? check_state(runner, &step->select.job, expect->state) : NULL;
  if (mismatch == NULL && expect->runs_on != NULL)
    mismatch = check_node(runner, &step->select.job, expect->runs_on);
  gboolean reads = step->file != NULL || step->data != NULL || step->errnum != 0;
  if (mismatch != NULL || (expect->sees == NULL && !reads))
    return mismatch;

  g_autoptr(GPtrArray) uses = select_uses(runner, step, &mismatch);
  for (guint i = 0; mismatch == NULL && i < uses->len; i++) {
    if (expect->sees != NULL)
      mismatch = check_sees(runner, uses->pdata[i], expect->sees);
    if (mismatch == NULL && reads)
      mismatch = check_file(runner, uses->pdata[i], step);
  }
  return mismatch;
}

#include <criterion/criterion.h>

#include "batch/repeats.h"

enum {
  REPEATS = 200,
  FIRST_SEED = 1000,
};

static const SimScenario scenario;

/* What a worker would report, given each repeat's status. */
static SimOutcome play(const SimSlice *slice, const SimStatus *statuses) {
  SimOutcome outcome = {.series = sim_series_new(&scenario)};
  for (guint64 i = slice->first; outcome.made < slice->count && !outcome.halted; i++) {
    gboolean failed = statuses[i] != SIM_STATUS_PASSED;
    if (outcome.rank == 0 && (i == 0 || failed)) {
      sim_result_free(outcome.result);
      outcome.result = sim_result_new(statuses[i], NULL);
      outcome.result->seed = FIRST_SEED + i;
      outcome.rank = failed ? SIM_RANK_FAILED : 0;
    }
    outcome.series->runs = ++outcome.made;
    outcome.series->failed += failed;
    outcome.halted = statuses[i] == SIM_STATUS_ERROR;
  }
  return outcome;
}

/* Keeps `jobs` slices under way, and ends them in a random order. */
static void run_out(SimRepeats *repeats, guint jobs, const SimStatus *statuses, GRand *random) {
  g_autoptr(GArray) running = g_array_new(FALSE, FALSE, sizeof(SimSlice));
  while (!sim_repeats_is_done(repeats)) {
    SimSlice slice;
    while (running->len < jobs && sim_repeats_deal(repeats, jobs, &slice))
      g_array_append_val(running, slice);
    guint index = (guint)g_rand_int_range(random, 0, (gint32)running->len);
    slice = g_array_index(running, SimSlice, index);
    g_array_remove_index(running, index);
    g_auto(SimOutcome) outcome = play(&slice, statuses);
    sim_repeats_add(repeats, &slice, &outcome);
  }
}

static guint first_from(const SimStatus *statuses, SimStatus worst, guint otherwise) {
  for (guint i = 0; i < REPEATS; i++)
    if (statuses[i] >= worst)
      return i;
  return otherwise;
}

Test(repeats, keeps_the_first_failure_however_slices_are_cut_and_end) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 500; round++) {
    SimStatus statuses[REPEATS] = {SIM_STATUS_PASSED};
    for (int left = g_rand_int_range(random, 0, 5); left > 0; left--)
      statuses[g_rand_int_range(random, 0, REPEATS)] =
          g_rand_boolean(random) ? SIM_STATUS_FAILED : SIM_STATUS_ERROR;

    SimTask task = {&scenario, .disk = round % 2, .seed = FIRST_SEED, .repeats = REPEATS};
    SimRepeats repeats;
    sim_repeats_init(&repeats, &task, (SimPolicy){0});
    run_out(&repeats, (guint)g_rand_int_range(random, 1, 64), statuses, random);

    guint kept = first_from(statuses, SIM_STATUS_FAILED, 0);
    guint made = first_from(statuses, SIM_STATUS_ERROR, REPEATS - 1) + 1;
    guint failed = 0;
    for (guint i = 0; i < made; i++)
      failed += statuses[i] != SIM_STATUS_PASSED;
    SimRecord record = {0};
    sim_repeats_conclude(&repeats, &record);
    g_autoptr(SimResult) result = record.result;
    cr_expect_eq(result->seed, FIRST_SEED + kept, "round %u", round);
    cr_expect_eq(result->status, statuses[kept], "round %u", round);
    cr_expect_eq(record.repeats, made, "round %u", round);
    cr_expect_eq(record.occurrences, failed > 0 ? failed : made, "round %u", round);
    sim_repeats_clear(&repeats);
  }
}

Test(repeats, an_obstacle_is_done_without_a_run) {
  SimTask task = {&scenario, .repeats = 5, .obstacle = SIM_OBSTACLE_MISSING_BINARY,
                  .reason = "why"};
  SimRepeats repeats;
  sim_repeats_init(&repeats, &task, (SimPolicy){0});
  cr_expect(sim_repeats_is_done(&repeats));
  cr_expect_not(sim_repeats_deal(&repeats, 1, &(SimSlice){0}));
  cr_expect_eq(repeats.sum.result->status, SIM_STATUS_SKIPPED);
  cr_expect_str_eq(repeats.sum.result->reason, "why");
  sim_repeats_clear(&repeats);
}

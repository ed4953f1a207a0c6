/* job-not-running, and what accounts for a job that does not run. */
#include <criterion/criterion.h>

#include "support/run.h"

#define HEAD                                                                                       \
  "versions: [1.11.3]\n"                                                                           \
  "volumes: [data]\n"                                                                              \
  "steps:\n"
#define RUN_A "- run: {job: a, volume: data}\n"
#define RUN_B "- run: {job: b, volume: data}\n"

static void assert_says(const char *yaml, const char *message) {
  g_autoptr(SimResult) result = test_run(yaml);
  cr_assert_eq(result->violations.len, 1);
  cr_assert_eq(result->violations.items[0].rule, SIM_RULE_JOB_NOT_RUNNING);
  cr_assert_str_eq(result->violations.items[0].message, message);
}

Test(jobs, one_that_never_ran_is_told_with_what_it_waits_for) {
  assert_says(HEAD RUN_A RUN_B, "job b never ran: it waits for volume data, which job a holds");
}

Test(jobs, stopping_one_does_not_hide_that_it_never_ran) {
  assert_says(HEAD RUN_A RUN_B "- stop: b\n",
              "job b never ran: step 3 stops it while it waits for volume data, which job a holds");
}

Test(jobs, an_expectation_accounts_for_that_job_and_state_alone) {
  test_assert_breaks(HEAD RUN_A RUN_B "- expect: {job: b, state: pending}\n", "");
  test_assert_breaks(HEAD RUN_A RUN_B "- expect: {job: a, state: running}\n", "job-not-running@4");
}

Test(jobs, what_the_scenario_does_accounts_for_them) {
  test_assert_breaks(HEAD RUN_A "- crash: a\n", "");
  test_assert_breaks(HEAD RUN_A "- power_off: n1\n", "leaked-attachment@3 stuck-claim@3");
  test_assert_breaks(HEAD "- drain: n1\n" RUN_A, "");
  test_assert_breaks(HEAD "- fail: {call: NodeStageVolume}\n" RUN_A, "");
  test_assert_breaks(HEAD "- hold: NodeStageVolume\n" RUN_A "- stop: a\n- release\n", "");
}

Test(jobs, a_fault_on_another_volume_does_not) {
  test_assert_breaks("versions: [1.11.3]\n"
                     "volumes: [data, other]\n"
                     "steps:\n"
                     "- fail: {call: NodeStageVolume, volume: other}\n"
                     "- run: {job: c, volume: other}\n" RUN_A RUN_B,
                     "job-not-running@5");
}

Test(jobs, the_grace_period_waits_for_a_reschedule) {
  g_autoptr(SimResult) result =
      test_run(HEAD "- run: {job: a, volume: data, reschedule: true}\n- crash: a\n");
  cr_assert_eq(result->status, SIM_STATUS_PASSED);
  cr_assert_str_eq(result->jobs.items[0].value, "running");
}

Test(jobs, a_global_job_that_comes_to_name_a_node_need_not_run_on_the_others) {
  test_assert_breaks(
      "versions: [1.11.3]\nnodes: [n1, n2]\nvolumes: [data]\nsteps:\n"
      "- run: {job: a, volume: data, access_mode: multi-node-multi-writer, global: true}\n"
      "- run: {job: a, volume: data, access_mode: multi-node-multi-writer, global: true, node: "
      "n2}\n"
      "- expect: {job: a, state: running, node: n2}\n",
      "");
}

#include "report/compare.h"

#include "runner/comparison.h"
#include "sample.h"

static gboolean agree(const Sample *a, const Sample *b) {
  guint64 distance = sim_results_distance(a->record.scenario, &a->result, &b->result);
  cr_assert_eq(sim_results_distance(a->record.scenario, &b->result, &a->result), distance);
  return distance == 0;
}

static char *comparison(const Sample *model, Sample *real) {
  GString *out = g_string_new(NULL);
  real->record.engine = "real";
  sim_terminal_comparison(out, &model->record, &real->record, (SimTerminalStyle){0});
  return g_string_free(out, FALSE);
}

Test(agree, across_volumes_and_nodes_in_any_order_and_whatever_changed_nothing) {
  g_autoptr(Sample) a = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) b = sample_new(SIM_STATUS_PASSED);
  sample_call(a, SIM_CALL_NODE_STAGE, "x", "x", NULL);
  sample_call(a, SIM_CALL_NODE_STAGE, "y", "y", NULL);
  sample_call(a, SIM_CALL_CONTROLLER_PUBLISH, "x", NULL, NULL)->node = "n2";
  sample_call(b, SIM_CALL_CONTROLLER_PUBLISH, "x", NULL, NULL)->node = "n2";
  sample_call(b, SIM_CALL_NODE_STAGE, "y", "y", NULL);
  sample_call(b, SIM_CALL_NODE_STAGE, "x", "x", NULL);
  SimEvent *again = sample_call(b, SIM_CALL_NODE_STAGE, "x", "x", NULL);
  cr_assert_not(agree(a, b));
  again->changed = FALSE;
  cr_assert(agree(a, b));
}

Test(agree, not_if_one_volume_has_its_calls_in_another_order) {
  g_autoptr(Sample) a = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) b = sample_new(SIM_STATUS_PASSED);
  sample_call(a, SIM_CALL_NODE_UNSTAGE, "x", "x", NULL);
  sample_call(a, SIM_CALL_CONTROLLER_UNPUBLISH, "x", NULL, NULL);
  sample_call(b, SIM_CALL_CONTROLLER_UNPUBLISH, "x", NULL, NULL);
  sample_call(b, SIM_CALL_NODE_UNSTAGE, "x", "x", NULL);
  cr_assert_not(agree(a, b));
}

Test(agree, not_if_a_call_has_another_path_or_code) {
  g_autoptr(Sample) a = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) b = sample_new(SIM_STATUS_PASSED);
  const SimEvent *same = sample_call(a, SIM_CALL_NODE_PUBLISH, "x", "staging", "target");
  SimEvent *call = sample_call(b, SIM_CALL_NODE_PUBLISH, "x", "elsewhere", "target");
  cr_assert_not(agree(a, b));
  *call = *same;
  call->path = "elsewhere";
  cr_assert_not(agree(a, b));
  *call = *same;
  call->code = SIM_CODE_INTERNAL;
  cr_assert_not(agree(a, b));
  *call = *same;
  cr_assert(agree(a, b));
}

Test(agree, not_if_they_end_differently) {
  g_autoptr(Sample) a = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) b = sample_new(SIM_STATUS_FAILED);
  cr_assert_not(agree(a, b));
  b->result.status = SIM_STATUS_PASSED;

  a->result.mounts = (SimPlacements){(SimPlacement[]){{"n1", "path", "x"}}, 1};
  b->result.mounts = (SimPlacements){(SimPlacement[]){{"n1", "path", NULL}}, 1};
  cr_assert_not(agree(a, b));
  b->result.mounts = a->result.mounts;

  a->result.attachments = (SimPlacements){(SimPlacement[]){{"n1", NULL, "x"}}, 1};
  cr_assert_not(agree(a, b));
  b->result.attachments = a->result.attachments;

  a->result.jobs = (SimMap){(SimPair[]){{"api", "running"}, {"web", "stopped"}}, 2};
  b->result.jobs = (SimMap){(SimPair[]){{"web", "stopped"}, {"api", "failed"}}, 2};
  cr_assert_not(agree(a, b));
  b->result.jobs.items[1].value = "running";
  cr_assert(agree(a, b));
}

Test(agree, not_if_other_rules_broke) {
  g_autoptr(Sample) a = sample_new(SIM_STATUS_FAILED);
  g_autoptr(Sample) b = sample_new(SIM_STATUS_FAILED);
  SimViolation once[] = {{SIM_RULE_DEAD_MOUNT, .step = 2}};
  SimViolation twice[] = {{SIM_RULE_DEAD_MOUNT, .step = 1}, {SIM_RULE_DEAD_MOUNT, .step = 3}};
  a->result.violations = (SimViolations){once, 1};
  b->result.violations = (SimViolations){twice, 2};
  cr_assert(agree(a, b));
  twice[1].rule = SIM_RULE_STUCK_CLAIM;
  cr_assert_not(agree(a, b));
}

static gboolean targets_agree(const char *one, const char *other) {
  static const SimJobSpec jobs[] = {{.name = "web"}, {.name = "v.1"}, {.name = "v.2"}};
  const SimJobSpec *declared[] = {&jobs[0], &jobs[1], &jobs[2]};
  SimScenario scenario = {.declarations.jobs = {declared, G_N_ELEMENTS(declared)}};
  g_autoptr(Sample) a = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) b = sample_new(SIM_STATUS_PASSED);
  sample_call(a, SIM_CALL_NODE_PUBLISH, "x", "staging", one);
  sample_call(b, SIM_CALL_NODE_PUBLISH, "x", "staging", other);
  return sim_results_distance(&scenario, &a->result, &b->result) == 0;
}

Test(agree, whichever_allocation_of_a_job_it_was) {
  cr_expect(targets_agree("per-alloc/<web.0>/x", "per-alloc/<web.11>/x"));
  cr_expect(targets_agree("per-alloc/<web.0@2>/x", "per-alloc/<web.1@2>/x"));
  cr_expect(targets_agree("per-alloc/<v.1.0>/x", "per-alloc/<v.1.1>/x"));
  cr_expect_not(targets_agree("per-alloc/<web.0>/x", "per-alloc/<web.0@2>/x"));
  cr_expect_not(targets_agree("per-alloc/<v.1>/x", "per-alloc/<v.2>/x"));
  cr_expect_not(targets_agree("per-alloc/<web>/web.0", "per-alloc/<web>/web.1"));
}

Test(comparison, of_runs_that_agree_is_one_line) {
  g_autoptr(Sample) model = sample_collision();
  g_autoptr(Sample) real = sample_collision();
  g_autofree char *text = comparison(model, real);
  cr_assert_str_eq(text, "agree       real nomad 1.7.7   A test (reproduced)\n");
}

Test(comparison, shows_the_first_difference_side_by_side) {
  const char *staging = "staging/data/rw-file-system-single-node-writer";
  g_autoptr(Sample) model = sample_collision();
  g_autoptr(Sample) real = sample_collision();
  sample_call(model, SIM_CALL_NODE_UNSTAGE, "prod-data", staging, NULL);
  sample_call(model, SIM_CALL_CONTROLLER_UNPUBLISH, "prod-data", NULL, NULL);
  sample_call(real, SIM_CALL_CONTROLLER_UNPUBLISH, "prod-data", NULL, NULL);
  real->record.log_dir = "/tmp/logs";
  g_autofree char *text = comparison(model, real);
  assert_golden("comparison.txt", text);
}

Test(comparison, with_a_run_that_was_not_made_gives_the_reason) {
  g_autoptr(Sample) model = sample_collision();
  g_autoptr(Sample) real = sample_new(SIM_STATUS_SKIPPED);
  real->result.reason = "only a model has metrics";
  g_autofree char *text = comparison(model, real);
  cr_assert_str_eq(text, "skipped     real nomad 1.7.7   A test (only a model has metrics)\n");
}

#include "sample.h"

static const SimDialect dialect = {.name = "nomad", .title = "Nomad"};

Sample *sample_new(SimStatus status) {
  Sample *sample = g_new(Sample, 1);
  *sample = (Sample){
      .record = {.scenario = &sample->scenario,
                 .engine = "model",
                 .disk = SIM_DISK_MEMORY,
                 .result = &sample->result,
                 .repeats = 1,
                 .wall = 1500,
                 .counts_as_failure = status == SIM_STATUS_FAILED || status == SIM_STATUS_FIXED ||
                                      status == SIM_STATUS_ERROR,
                 .replay = "stagesim run dir/test.yaml --target nomad@1.7.7"},
      .scenario = {.file = "dir/test.yaml", .pos = {1, 1}, .name = "A test", .dialect = &dialect},
      .result = {.arena = sim_arena_new(), .status = status},
      .steps = g_array_new(FALSE, FALSE, sizeof(SimStep)),
      .volumes = g_ptr_array_new(),
      .events = g_ptr_array_new(),
      .violations = g_array_new(FALSE, FALSE, sizeof(SimViolation)),
  };
  cr_assert(sim_version_parse("1.7.7", &sample->record.version, NULL));
  return sample;
}

void sample_free(Sample *sample) {
  g_array_unref(sample->steps);
  g_ptr_array_unref(sample->volumes);
  g_ptr_array_unref(sample->events);
  g_array_unref(sample->violations);
  sim_arena_free(sample->result.arena);
  g_free(sample);
}

const char *sample_text(Sample *sample, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return sim_arena_strdup(sample->result.arena, text);
}

void sample_volume(Sample *sample, const char *ref, const char *external_id) {
  SimVolumeSpec spec = {.ref = ref, .external_id = external_id};
  g_ptr_array_add(sample->volumes, sim_arena_copy(sample->result.arena, &spec, sizeof spec));
  sample->scenario.declarations.volumes.items = (const SimVolumeSpec **)sample->volumes->pdata;
  sample->scenario.declarations.volumes.len = sample->volumes->len;
}

void sample_known_bug(Sample *sample, SimRule breaks) {
  sample->bug = (SimKnownBug){
      .pos = {40, 5}, .versions = "<1.8.0", .breaks = breaks, .link = "https://example.org/bug/1"};
  sample->scenario.known_bugs.items = &sample->bug;
  sample->scenario.known_bugs.len = 1;
}

void sample_step(Sample *sample, const char *text) {
  sample->step++;
  if (text != NULL) {
    SimStep step = {.pos = {10 + sample->step, 5}, .text = text};
    g_array_append_val(sample->steps, step);
    sample->scenario.steps = (SimSteps){&g_array_index(sample->steps, SimStep, 0), sample->step};
  }
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_STEP, .text = text})->node = NULL;
}

SimEvent *sample_log(Sample *sample, SimEvent event) {
  sample->now += SIM_MILLISECOND;
  event.step = sample->step;
  event.time = sample->now;
  event.repeats = 1;
  if (event.node == NULL)
    event.node = "n1";
  SimEvent *logged = sim_arena_copy(sample->result.arena, &event, sizeof event);
  g_ptr_array_add(sample->events, logged);
  sample->result.events.items = (SimEvent **)sample->events->pdata;
  sample->result.events.len = sample->events->len;
  return logged;
}

SimEvent *sample_call(Sample *sample, SimCall call, const char *volume, const char *staging_path,
                      const char *target_path) {
  return sample_log(sample, (SimEvent){.kind = SIM_EVENT_CALL,
                                       .call = call,
                                       .volume = volume,
                                       .staging_path = staging_path,
                                       .path = target_path,
                                       .changed = TRUE});
}

void sample_mount(Sample *sample, const char *volume, const char *shown, const char *staging_path,
                  const char *target_path) {
  gboolean publish = target_path != NULL;
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_MOUNT,
                                .volume = shown,
                                .path = publish ? target_path : staging_path,
                                .staging_path = publish ? staging_path : NULL});
  sample_call(sample, publish ? SIM_CALL_NODE_PUBLISH : SIM_CALL_NODE_STAGE, volume, staging_path,
              target_path);
}

void sample_break(Sample *sample, SimRule rule, const char *volume, const char *message) {
  SimViolation violation = {.rule = rule,
                            .step = sample->step,
                            .message = message,
                            .event = sample->events->len,
                            .volume = volume};
  g_array_append_val(sample->violations, violation);
  sample->result.violations =
      (SimViolations){&g_array_index(sample->violations, SimViolation, 0), sample->violations->len};
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_VIOLATION,
                                .volume = volume,
                                .text = sim_name_of(&sim_rule_names, rule)});
}

Sample *sample_collision(void) {
  const char *staging = "staging/data/rw-file-system-single-node-writer";
  Sample *sample = sample_new(SIM_STATUS_REPRODUCED);
  sample_volume(sample, "prod/data", "prod-data");
  sample_volume(sample, "dev/data", "dev-data");
  sample_known_bug(sample, SIM_RULE_WRONG_VOLUME);

  sample_step(sample, "run: {job: api, volume: prod/data}");
  sample_log(
      sample,
      (SimEvent){.kind = SIM_EVENT_CLAIM, .volume = "prod-data", .alloc = "api", .text = "taken"});
  sample_mount(sample, "prod-data", "prod-data", staging, NULL);
  sample_mount(sample, "prod-data", "prod-data", staging,
               "per-alloc/<api>/data/rw-file-system-single-node-writer");
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_TASK, .alloc = "api", .text = "running"});

  sample_step(sample, "run: {job: test, volume: dev/data}");
  sample_break(sample, SIM_RULE_PATH_COLLISION, "dev-data",
               "dev/data is published for job test from "
               "staging/data/rw-file-system-single-node-writer, where prod/data is mounted");
  sample_mount(sample, "dev-data", "prod-data", staging,
               "per-alloc/<test>/data/rw-file-system-single-node-writer");
  sample_break(sample, SIM_RULE_WRONG_VOLUME, "dev-data",
               "job test asked for dev/data and sees prod/data");

  sample_step(sample, "expect: {job: test, file: secret, errno: ENOENT}");
  sample_break(sample, SIM_RULE_EXPECT, NULL, "job test can read secret");
  return sample;
}

char *sample_diagnosis(const Sample *sample) {
  GString *out = g_string_new(NULL);
  sim_terminal_diagnosis(out, &sample->record, (SimTerminalStyle){.explain_reproduced = TRUE});
  return g_string_free(out, FALSE);
}

char *sample_report(Sample *sample, void (*report)(GString *, SimRecords)) {
  GString *out = g_string_new(NULL);
  report(out, (SimRecords){&sample->record, 1});
  return g_string_free(out, FALSE);
}

void assert_golden(const char *name, const char *text) {
  g_autofree char *path = g_build_filename(SOURCE_DIR, "tests/data/report", name, NULL);
  if (g_getenv("STAGESIM_TEST_UPDATE") != NULL)
    cr_assert(g_file_set_contents(path, text, -1, NULL));
  g_autofree char *golden = NULL;
  cr_assert(g_file_get_contents(path, &golden, NULL, NULL), "cannot read %s", path);
  cr_assert_str_eq(text, golden, "not as in %s (STAGESIM_TEST_UPDATE=1 rewrites it):\n%s", path,
                   text);
}

#include "scenario/limits.h"

#include "loading.h"

/* Returns a new string: `before`, `n` times `each` with any "#" as a serial number, and `after`. */
static char *repeat(const char *before, const char *each, guint n, const char *after) {
  GString *text = g_string_new(before);
  g_auto(GStrv) parts = g_strsplit(each, "#", 2);
  for (guint i = 0; i < n; i++) {
    g_string_append(text, parts[0]);
    if (parts[1] != NULL)
      g_string_append_printf(text, "%u%s", i, parts[1]);
  }
  return g_string_free(g_string_append(text, after), FALSE);
}

static void assert_too_many(const char *before, const char *each, guint n, const char *after,
                            const char *cause) {
  g_autofree char *text = repeat(before, each, n, after);
  g_autofree char *message = refusal(text);
  assert_contains(message, cause);
}

static void assert_limit(const char *before, const char *each, guint limit, const char *after) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autofree char *most = repeat(before, each, limit, after);
  g_autofree char *cause = g_strdup_printf("limit of %u", limit);
  load(arena, most);
  assert_too_many(before, each, limit + 1, after, cause);
}

Test(limits, on_lists) {
  assert_limit("steps:\n", "- gc\n", SIM_MAX_STEPS, "");
  assert_limit("steps:\n- expect: {order: [", "Probe,", SIM_MAX_STEPS, "]}");
  assert_limit("steps: []\nnodes:\n", "- n#\n", SIM_MAX_NODES, "");
  assert_limit("steps: []\nversions:\n", "- 1.0.#\n", SIM_MAX_VERSIONS, "");
  assert_limit("volumes: v\nsteps:\n- run: {job: j, volumes: [", "v,", SIM_MAX_MOUNTS, "]}");
  assert_limit("", "--- {steps: []}\n", SIM_MAX_SCENARIOS, "");
  assert_too_many("steps:\n- parallel:\n", "  - gc\n", SIM_MAX_STEPS, "", "limit of 100000 steps");
  assert_too_many("volumes: v\nsteps:\n", "- run: {job: j#, volume: v, count: 1000}\n", 101, "",
                  "limit of 100000 allocations");
  assert_too_many("steps: []\nvolumes:\n", "- v#\n", SIM_MAX_VOLUMES + 1, "", "limit of 100000");
}

Test(limits, on_values) {
  assert_limit("steps: []\nnodes: ", "n", SIM_MAX_NAME_BYTES, "");
  assert_limit("steps: []\nname: ", "n", SIM_MAX_LINE_BYTES, "");
  assert_limit("steps:\n- create: {id: a, external_id: ", "e", SIM_MAX_EXTERNAL_ID_BYTES, "}");
  assert_limit("steps:\n- unmount: ", "p", SIM_MAX_PATH_PART_BYTES, "");
  assert_too_many("steps:\n- unmount: ", "p/", SIM_MAX_PATH_PARTS, "p", "limit of 64 parts");
  assert_too_many("steps:\n- unmount: ", "p/", SIM_MAX_PATH_BYTES, "", "limit of 1024 bytes");
  assert_refusals(open_dialects(), "volumes: v\nsteps:\n- run: {job: j, volume: v, count: ",
                  REFUSALS({"§1001}", "limit of 1000"}, {"§18446744073709551617}", "limit of 1000"},
                           {"§0}", "at least 1"}, {"§-1}", "a whole number"}));
}

Test(limits, on_the_size_of_a_file) {
  g_autofree char *text = g_strnfill(SIM_MAX_FILE_BYTES + 1, '#');
  g_autofree char *message = refusal(text);
  cr_expect_str_eq(message, "test.yaml:1:1: the file is larger than the limit of 16 MiB");
}

Test(limits, on_nesting_count_aliases_too) {
  assert_too_many("steps: ", "[", 100000, "", "deeper than the limit of 32");
  g_autoptr(GString) text = g_string_new("a0: &a0 x\n");
  for (guint i = 1; i <= SIM_MAX_NESTING; i++)
    g_string_append_printf(text, "a%u: &a%u [*a%u]\n", i, i, i - 1);
  g_autofree char *message = refusal(text->str);
  assert_contains(message, "deeper than the limit of 32");
}

Test(limits, on_what_aliases_expand_to) {
  g_autoptr(GString) text = g_string_new("a0: &a0 x\n");
  for (guint i = 1; i < 30; i++)
    g_string_append_printf(text, "a%u: &a%u [*a%u, *a%u]\n", i, i, i - 1, i - 1);
  g_autofree char *message = refusal(text->str);
  assert_contains(message, "limit of 2000000 values");

  g_autofree char *mebibyte = repeat("about: &big ", "x", SIM_MIB, "\ntags:\n");
  assert_too_many(mebibyte, "- *big\n", 64, "", "limit of 64 MiB");
}

Test(limits, on_stored_data_add_files_and_writes) {
  g_autofree char *start = repeat("volumes: [{id: v, files: {f: &big ", "x", SIM_MIB,
                                  "}}]\nsteps:\n- run: {job: j, volume: v}\n");
  const char *write = "- write: {job: j, file: f#, data: *big}\n";
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autofree char *most = repeat(start, write, 15, "");
  cr_expect_lt(strlen(load(arena, most)->steps.items[1].text), 500);
  assert_too_many(start, write, 16, "", "limit of 16 MiB of data");
}

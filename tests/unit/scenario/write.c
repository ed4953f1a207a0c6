#include "scenario/language/write.h"

#include "loading.h"
#include "scenario/types/words.h"
#include "support/keys.h"
#include "support/run.h"

static char *read_data(const char *name) {
  g_autofree char *path = g_strdup_printf(DATA_DIR "/%s.yaml", name);
  char *text = NULL;
  cr_assert(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static void expect_written_as_read(const SimDialect *const *dialects, const char *text) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autofree char *written = sim_scenario_format(load_on(arena, dialects, text), NULL, DATA_DIR);
  g_auto(GStrv) expected = g_strsplit(text, "\n", -1);
  g_auto(GStrv) found = g_strsplit(written, "\n", -1);
  cr_assert_eq(g_strv_length(found), g_strv_length(expected), "%s", written);
  for (guint i = 0; expected[i] != NULL; i++)
    cr_expect_str_eq(found[i], expected[i], "wrote\n%s\nfor\n%s", found[i], expected[i]);
}

Test(write, gives_back_a_file_with_every_key) {
  g_autofree char *text = read_data("every-key");
  expect_written_as_read(open_dialects(), text);
}

Test(write, gives_back_the_keys_that_systems_bring) {
  g_autofree char *text = read_data("own-keys");
  g_auto(GStrv) documents = g_strsplit(text, "---\n", -1);
  for (char **document = documents; *document != NULL; document++)
    expect_written_as_read(sim_all_dialects(), *document);
}

static void check_used(G_GNUC_UNUSED const SimType *owner, const SimKey *key, gpointer text) {
  g_autofree char *pattern = g_strdup_printf("(?m)(^|[ {])%s(:|$)", key->name);
  cr_expect(g_regex_match_simple(pattern, text, 0, 0), "\"%s\" is not used", key->name);
}

Test(write, is_tested_with_every_key) {
  g_autofree char *scenario = read_data("every-key");
  g_autofree char *own = read_data("own-keys");
  g_autofree char *fixture = read_data("fixture");
  /* The first is never written, and the fixture needs the default of the second. */
  g_autofree char *text = g_strconcat("format: attach:\n", scenario, own, fixture, NULL);
  for (const SimDialect *const *dialect = sim_all_dialects(); *dialect != NULL; dialect++)
    sim_each_key(*dialect, check_used, text);
}

Test(write, puts_comments_above_steps_and_moves_the_fixture_path) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "{nodes: [n1, n2], volumes: data, fixture: fixture.yaml, steps: [gc, heal]}");
  const char *comments[] = {NULL, "Why\rsteps: []\nand how."};
  g_autofree char *text = sim_scenario_format(scenario, comments, SOURCE_DIR "/tests/unit/new");
  assert_contains(text, "fixture: ../../data/scenario/fixture.yaml\n"
                        "steps:\n"
                        "  - gc\n"
                        "  # Why\ufffdsteps: []\n"
                        "  # and how.\n"
                        "  - heal\n");
}

Test(write, keeps_any_text) {
  static const char *const pieces[] = {" ",    "\n", "\t", "\r", "'",    "\"",   "\\",     "#",
                                       ": ",   "-",  "~",  "<<", "null", "é",    "\u2028", "\ufeff",
                                       "🙂", "{",  ",",  "*",  "!",    "\x01", "---"};
  g_autoptr(SimArena) arena = sim_arena_new();
  SimScenario scenario = *load(arena, "volumes: v\nsteps:\n- run: {job: j, volume: v}\n"
                                      "- write: {job: j, file: f, data: x}\n");
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 500; i++) {
    g_autoptr(GString) data = g_string_new(NULL);
    for (int n = g_rand_int_range(random, 0, 5); n > 0; n--)
      g_string_append(data, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    scenario.steps.items[1].data = data->str;
    gboolean is_prose = strpbrk(data->str, "\r\x01\xe2") == NULL;
    scenario.about = is_prose ? data->str : "";

    g_autofree char *text = sim_scenario_format(&scenario, NULL, ".");
    const SimScenario *again = load(arena, text);
    cr_assert_str_eq(again->steps.items[1].data, data->str, "%s", text);
    cr_assert_str_eq(again->about, scenario.about, "%s", text);
  }
}

static void assert_rewritten_runs_alike(SimArena *arena, const SimScenario *scenario) {
  g_autofree char *text = sim_scenario_format(scenario, NULL, DATA_DIR);
  const SimScenario *again = load_on(arena, sim_all_dialects(), text);
  g_autofree char *text_again = sim_scenario_format(again, NULL, DATA_DIR);
  cr_expect_str_eq(text_again, text);
  if (sim_all_systems_find(scenario->dialect->name)->model == NULL)
    return;

  g_autoptr(SimResult) before = test_run_scenario(scenario, NULL, 0);
  g_autoptr(SimResult) after = test_run_scenario(again, NULL, 0);
  g_autofree char *broken_before = test_broken(before);
  g_autofree char *broken_after = test_broken(after);
  cr_expect(before->status == after->status && g_str_equal(broken_before, broken_after), "%s",
            text);
}

/* Returns how many scenarios there were. */
static guint rewrite_all(const char *path) {
  guint count = 0;
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    count += rewrite_all(child);
  }
  if (!g_str_has_suffix(path, ".yaml"))
    return count;

  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GError) error = NULL;
  SimScenarios all = {0};
  if (!sim_scenarios_load_file(arena, sim_all_dialects(), path, &all, &error))
    cr_assert_fail("%s", error->message);
  SIM_EACH (scenario, all)
    assert_rewritten_runs_alike(arena, scenario);
  return all.len;
}

Test(write, leaves_the_verdicts_of_the_library_as_they_were) {
  cr_expect_gt(rewrite_all(SOURCE_DIR "/scenarios"), 0);
  cr_expect_gt(rewrite_all(SOURCE_DIR "/tests/acceptance"), 0);
}

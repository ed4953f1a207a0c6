#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loading.h"

Test(fixtures, load_as_disk_state_and_claims) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, "nodes: [n1, n2]\n"
                                            "volumes: [data]\n"
                                            "fixture: ../scenario/fixture.yaml\n"
                                            "steps: [stop: reader]\n");
  const SimVolumeSpec *data = scenario->declarations.volumes.items[0];
  const SimFixtureNode *nodes = scenario->fixture.nodes.items;
  cr_expect_str_eq(nodes[0].dirs.items[0], "staging/old");
  cr_expect_str_eq(sim_map_get(nodes[0].files, "staging/old/note"), "text");
  cr_expect_str_eq(nodes[0].mounts.items[0].path, "per-alloc/<old>/data");
  cr_expect(nodes[0].mounts.items[0].volume == data && nodes[0].attached.items[0] == data);
  cr_expect(!nodes[0].drained && nodes[0].plugin_healthy);
  cr_expect(nodes[1].drained && !nodes[1].plugin_healthy);

  const SimFixtureVolume *volume = &scenario->fixture.volumes.items[0];
  cr_expect(volume->volume == data && volume->access_mode == SIM_ACCESS_SINGLE_NODE_WRITER);
  const SimFixtureClaim *claims = volume->claims.items;
  cr_expect(claims[0].state == SIM_CLAIM_TAKEN && claims[0].alloc == SIM_FIXTURE_ALLOC_GONE);
  cr_expect(claims[1].state == SIM_CLAIM_NODE_DETACHED &&
            claims[1].alloc == SIM_FIXTURE_ALLOC_RUNNING);
  const SimRunSpec *run = claims[1].run;
  cr_expect(run->job == scenario->steps.items[0].select.job.spec && run->node == nodes[1].node);
  cr_expect(run->mounts.items[0].read_only &&
            run->mounts.items[0].access_mode == SIM_ACCESS_MULTI_NODE_READER_ONLY);
}

/* A temporary folder, with room for the one file that a scenario in it names. */
typedef struct {
  char *folder;
  char *fixture;
} Place;

static Place place_new(void) {
  char *folder = g_dir_make_tmp("stagesim-fixture-XXXXXX", NULL);
  cr_assert_not_null(folder);
  return (Place){folder, g_build_filename(folder, "f.yaml", NULL)};
}

static void place_clear(Place *place) {
  g_remove(place->fixture);
  g_rmdir(place->folder);
  g_free(place->fixture);
  g_free(place->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

static char *refusal_at(const Place *place) {
  static const char text[] =
      "volumes: [data, logs]\nfixture: f.yaml\nsteps: [create: {id: late}]\n";
  g_autofree char *path = g_build_filename(place->folder, "test.yaml", NULL);
  return refusal_on(open_dialects(), path, text, strlen(text));
}

static char *refusal_of_fixture(const char *contents) {
  g_auto(Place) place = place_new();
  cr_assert(g_file_set_contents(place.fixture, contents, -1, NULL));
  return refusal_at(&place);
}

Test(fixtures, with_mistakes_point_at_both_files) {
  static const char *const cases[][2] = {
      {"nodes: {n2: {}}", "f.yaml:1:9: node \"n2\" is not declared"},
      {"nodes: {n1: {dir: []}}", "did you mean \"dirs\"?"},
      {"nodes: {n1: {dirs: [../x]}}", "cannot hold \"..\""},
      {"nodes: {n1: {dirs: ['<staging:data>']}}", "must spell out the path"},
      {"nodes: {n1: {attached: [late]}}", "only use volumes listed"},
      {"nodes: {n1: {files: {a: x}, dirs: [a/b]}}", "both a file and a directory"},
      {"nodes: {n1: {files: {a: x}, mounts: {a: data}}}", "both a file and a directory"},
      {"volumes: {data: {claims: [{job: a}, {job: a}]}}", "already has a claim"},
      {"volumes: {data: {claims: [{job: a}]}, logs: {claims: [{job: a, alloc: running}]}}",
       "another \"node\" or \"alloc\""},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *message = refusal_of_fixture(cases[i][0]);
    assert_contains(message, cases[i][1]);
    assert_contains(message, cases[i][0]);
    assert_contains(message, "test.yaml:2:10: the fixture is named here");
  }
}

Test(fixtures, that_are_other_files_are_never_quoted) {
  static const char *const others[] = {
      "token: SECRET",
      "SECRET: 1",
      "SECRET",
      "nodes: [SECRET]",
      "SECRET: [",
      "{SECRET: 1, SECRET: 2}",
      "a: *SECRET",
      "a: !SECRET b",
      "SECRET \xff",
      "\tSECRET: a",
      "volumes: {SECRET: {}}\nservices: {}",
      "nodes: {SECRET: {}}\n---\nnodes: {}",
  };
  for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
    g_autofree char *message = refusal_of_fixture(others[i]);
    cr_expect_null(strstr(message, "SECRET"), "%s", message);
    assert_contains(message, "f.yaml:");
  }
}

Test(fixtures, must_be_regular_yaml_files) {
  assert_refusals(open_dialects(), "steps: []\nfixture: ",
                  REFUSALS({"§" DATA_DIR "/fixture.yaml", "must be relative"},
                           {"§notes.txt", "end in .yaml"},
                           {"§missing.yaml", "cannot read the fixture missing.yaml"}));

  g_auto(Place) pipe = place_new();
  cr_assert_eq(mkfifo(pipe.fixture, 0600), 0);
  g_autofree char *about_pipe = refusal_at(&pipe);
  assert_contains(about_pipe, "must be a regular file");

  g_auto(Place) link = place_new();
  cr_assert_eq(symlink(SOURCE_DIR "/CMakeLists.txt", link.fixture), 0);
  g_autofree char *about_link = refusal_at(&link);
  assert_contains(about_link, "must be a regular file that ends in .yaml");
}

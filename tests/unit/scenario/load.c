/* What valid scenarios load as. */
#include "fusefs/op.h"
#include "loading.h"

#include <errno.h>

Test(load, fills_in_defaults) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, "volumes: [{id: data}]\n"
                                            "steps:\n"
                                            "  - run: {job: a, volume: data}\n"
                                            "  - fail: {call: Probe}\n"
                                            "  - break: {volume: data, errno: EIO}\n"
                                            "  - drain:\n");
  cr_expect_str_eq(scenario->name, "test");
  cr_expect_str_eq(scenario->versions.items[0].text, "2.0.0");
  cr_expect_eq(scenario->grace, 70 * SIM_SECOND);
  cr_expect_arr_eq(&scenario->declarations.plugin,
                   (&(SimPluginSpec){TRUE, TRUE, TRUE, TRUE, TRUE, FALSE}), sizeof(SimPluginSpec));
  cr_assert_eq(scenario->declarations.nodes.len, 1);
  cr_expect_str_eq(scenario->declarations.nodes.items[0]->name, "n1");

  const SimVolumeSpec *volume = scenario->declarations.volumes.items[0];
  cr_expect(volume->initial);
  cr_expect_str_eq(volume->name, "data");
  cr_expect_str_eq(volume->external_id, "default-data");
  cr_expect_eq(volume->capacity, SIM_GIB);
  cr_expect_eq(volume->access_modes, (1U << SIM_N_ACCESS_MODES) - 2);

  const SimStep *steps = scenario->steps.items;
  const SimMountSpec *mount = &steps[0].run->mounts.items[0];
  cr_expect(steps[0].run->count == 1 && steps[0].run->node == NULL);
  cr_expect(mount->volume == volume && mount->access_mode == SIM_ACCESS_SINGLE_NODE_WRITER &&
            mount->attachment_mode == SIM_ATTACH_FILE_SYSTEM);
  cr_expect(steps[1].code == SIM_CODE_INTERNAL && steps[1].times == 1);
  cr_expect(steps[2].errnum == EIO && steps[2].times == 0 && steps[2].ops == FUSEFS_ALL_OPS);
  cr_expect(steps[3].enable && steps[3].select.node == scenario->declarations.nodes.items[0]);
}

Test(load, keeps_positions_and_one_line_of_text_for_steps) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, "steps:\n"
                                            "  - &again\n"
                                            "    expect:\n"
                                            "      call: Probe # why\n"
                                            "      count: 0\n"
                                            "  - gc:\n"
                                            "  - *again\n");
  const SimStep *steps = scenario->steps.items;
  cr_expect_str_eq(steps[0].text, "expect: {call: Probe, count: 0}");
  cr_expect_str_eq(steps[1].text, "gc");
  cr_expect(steps[1].pos.line == 6 && steps[1].pos.column == 5);
  cr_expect_eq(steps[2].pos.line, 7);
}

Test(load, keeps_scalars_as_typed) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "versions: [1.10]\n"
                  "volumes: [{id: no, files: {a: 010, b: null, c: 1e3, d: }}]\n"
                  "steps: []\n");
  cr_expect_eq(scenario->versions.items[0].minor, 10);
  const SimVolumeSpec *volume = scenario->declarations.volumes.items[0];
  cr_expect_str_eq(volume->id, "no");
  cr_expect_str_eq(sim_map_get(volume->files, "a"), "010");
  cr_expect_str_eq(sim_map_get(volume->files, "b"), "null");
  cr_expect_str_eq(sim_map_get(volume->files, "c"), "1e3");
  cr_expect_str_eq(sim_map_get(volume->files, "d"), "");
}

Test(load, gives_each_document_its_own_names) {
  static const char text[] = "---\n{name: a, nodes: [x], steps: []}\n---\n---\nsteps: []\n---\n";
  g_autoptr(SimArena) arena = sim_arena_new();
  SimScenarios all = {0};
  cr_assert(
      sim_scenarios_load_text(arena, open_dialects(), "d/two.yml", text, strlen(text), &all, NULL));
  cr_assert_eq(all.len, 2);
  cr_expect_str_eq(all.items[1].name, "two");
  cr_expect(all.items[1].document == 1 && all.items[1].pos.line == 5);
  cr_expect_str_eq(all.items[1].declarations.nodes.items[0]->name, "n1");
}

Test(load, resolves_bare_volume_ids) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "volumes: [{id: a, namespace: x}, a, {id: b, namespace: x}]\n"
                  "steps: [delete: a, delete: default/a, delete: x/a, delete: b,\n"
                  "        run: {job: j, volume: b}, unmount: <staging:b>//./f/]\n");
  const SimStep *steps = scenario->steps.items;
  const char *refs[] = {"a", "a", "x/a", "x/b"};
  for (guint i = 0; i < G_N_ELEMENTS(refs); i++)
    cr_expect_str_eq(steps[i].select.volume->ref, refs[i]);
  cr_expect_str_eq(steps[4].run->job->namespace, "x");
  cr_expect_str_eq(steps[5].select.path, "<staging:x/b>/f");
}

Test(load, lets_a_step_name_what_a_later_one_declares) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "steps:\n"
                  "  - hold: {call: CreateVolume, volume: new, job: v1.2.1@3}\n"
                  "  - parallel: [create: {id: new}, run: {job: v1.2, volume: new, count: 2}]\n");
  const SimSelector *select = &scenario->steps.items[0].select;
  cr_expect(select->volume == scenario->declarations.volumes.items[0] && !select->volume->initial);
  cr_expect_str_eq(select->volume->external_id, "default-new");
  cr_expect_str_eq(select->job.spec->name, "v1.2");
  cr_expect(select->job.index.given && select->job.index.value == 1 && select->job.generation == 3);
}

Test(load, lays_a_submission_over_the_latest_that_was_accepted) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "volumes: [{id: a, context: {k: v}, secrets: {s: t}}]\n"
                  "steps:\n"
                  "  - expand: {volume: a, capacity: 2GiB}\n"
                  "  - expand: {volume: a, capacity: 1MiB, refused: true}\n"
                  "  - register: {volume: a}\n"
                  "  - update: {volume: a, refused: true}\n"
                  "  - register: {id: a}\n");
  const SimStep *steps = scenario->steps.items;
  cr_expect_eq(scenario->declarations.volumes.items[0]->capacity, SIM_GIB);
  cr_expect_eq(steps[2].submitted->capacity, 2 * SIM_GIB);
  cr_expect_eq(steps[2].submitted->context.len, 1);
  for (guint i = 3; i < 5; i++)
    cr_expect(!steps[i].submitted->context.given && steps[i].submitted->secrets.len == 1);
}

Test(load, passes_mount_keys_down_and_names_each_mount) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "volumes: [{id: a, group: g}, 'p[1]']\n"
                  "steps:\n"
                  "  - run:\n"
                  "      job: j\n"
                  "      read_only: true\n"
                  "      volumes: [a, {volume: a, read_only: no}, {volume: p, per_alloc: true},\n"
                  "                'group:g']\n"
                  "  - expect: {job: j, volume: a-2, sees: a}\n"
                  "  - expect: {job: j, volume: 'p[1]', sees: 'p[1]'}\n");
  const SimStep *steps = scenario->steps.items;
  const SimMountSpec *mounts = steps[0].run->mounts.items;
  cr_expect(mounts[0].read_only && !mounts[1].read_only && mounts[2].read_only);
  cr_expect_str_eq(mounts[0].as, "a");
  cr_expect_str_eq(mounts[1].as, "a-2");
  cr_expect(mounts[2].volume == NULL && g_str_equal(mounts[2].source, "p"));
  cr_expect(mounts[3].volume == NULL && g_str_equal(mounts[3].group, "g"));
  cr_expect(steps[1].select.volume == NULL && g_str_equal(steps[1].select.as, "a-2"));
  cr_expect_eq(steps[2].select.volume, scenario->declarations.volumes.items[1]);
}

Test(load, flattens_facts_and_requests) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(
      arena, "volumes: [a]\n"
             "steps:\n"
             "  - expect: {volume: a, resource: RAW, capacity: 2048 MiB, state: vol-ready,\n"
             "             publish: {n1: PENDING_PUBLISH}}\n"
             "  - expect:\n"
             "      call: NodeStageVolume\n"
             "      request: {readonly: No, volume_capability: {mount: {mount_flags: [a, b]}}}\n");
  SimMap facts = scenario->steps.items[0].expect->facts;
  cr_expect_eq(facts.len, 4);
  cr_expect_str_eq(sim_map_get(facts, "resource.type"), "raw");
  cr_expect_str_eq(sim_map_get(facts, "capacity"), "2GiB");
  cr_expect_str_eq(sim_map_get(facts, "state"), "VOL_READY");
  cr_expect_str_eq(sim_map_get(facts, "publish.n1"), "pending-publish");
  SimMap request = scenario->steps.items[1].expect->call.request;
  cr_expect_str_eq(sim_map_get(request, "readonly"), "false");
  cr_expect_str_eq(sim_map_get(request, "volume_capability.mount.mount_flags"), "a,b");
}

Test(load, takes_markup_in_names_as_text) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, "volumes: ['<b>&\"']\n"
                                            "steps:\n"
                                            "  - run: {job: '<i>日本', volume: '<b>&\"'}\n"
                                            "  - unmount: 'x/<<i>日本>/<b>&\"'\n");
  cr_expect_str_eq(scenario->declarations.jobs.items[0]->name, "<i>日本");
  cr_expect_str_eq(scenario->steps.items[1].select.path, "x/<<i>日本>/<b>&\"");
}

Test(load, takes_ten_thousand_jobs_and_volumes) {
  enum {
    N = 10000
  };
  g_autoptr(GString) text = g_string_new("volumes:\n");
  for (guint i = 0; i < N; i++)
    g_string_append_printf(text, "- {id: v%u}\n", i);
  g_string_append(text, "steps:\n");
  for (guint i = 0; i < N; i++)
    g_string_append_printf(text, "- run: {job: j%u, volume: v%u}\n- stop: j%u\n", i, i, i);
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, text->str);
  cr_expect(scenario->declarations.jobs.len == N && scenario->declarations.volumes.len == N);
  cr_expect_eq(scenario->steps.items[2 * N - 1].select.job.spec->index, N - 1);
}

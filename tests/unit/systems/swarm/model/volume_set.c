#include <criterion/criterion.h>

#include "systems/swarm/model/volume_set.h"
#include "systems/swarm/switches.h"

static const SimSwitches none;

static SimSwitches only(guint which, guint on) {
  SimSwitches switches = {0};
  sim_switch_set(&switches, which, on != 0);
  return switches;
}

typedef struct {
  SimArena *arena;
  SimStacks *stacks;
  SimSched *sched;
  SwarmVolumeSet *set;
  SwarmNode here; /* In zone a. */
  SwarmNode there;
} Bench;

static SimMap zone(Bench *bench, const char *name) {
  return (SimMap){sim_arena_copy(bench->arena, &(SimPair){"zone", name}, sizeof(SimPair)), 1};
}

static void bench_init(Bench *bench, SimSwitches switches, guint64 seed) {
  *bench = (Bench){.arena = sim_arena_new(), .stacks = sim_stacks_new()};
  bench->sched = sim_sched_new(bench->stacks, SIM_CLOCK_VIRTUAL, seed);
  bench->set = swarm_volume_set_new(bench->sched, switches);
  bench->here.topology = zone(bench, "a");
}

static void bench_clear(Bench *bench) {
  swarm_volume_set_free(bench->set);
  sim_sched_free(bench->sched);
  sim_stacks_free(bench->stacks);
  sim_arena_free(bench->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

static SwarmVolume *add_volume(Bench *bench, const char *id, const char *group,
                               SwarmVolumeKeys keys) {
  SimVolumeSpec spec = {
      .id = id, .group = group, .own = sim_arena_copy(bench->arena, &keys, sizeof keys)};
  SwarmVolume *volume = sim_arena_array(bench->arena, SwarmVolume, 1);
  volume->spec = sim_arena_copy(bench->arena, &spec, sizeof spec);
  volume->availability = keys.availability;
  swarm_volume_set_add(bench->set, volume);
  return volume;
}

/* `mounts` is such as "data logs:ro @pool": volumes, read-only ones, and groups. */
static SwarmTask *new_task(Bench *bench, const char *mounts) {
  g_auto(GStrv) words = g_strsplit(mounts, " ", -1);
  SimRunSpec *run = sim_arena_array(bench->arena, SimRunSpec, 1);
  run->mounts.len = g_strv_length(words);
  run->mounts.items = sim_arena_array(bench->arena, SimMountSpec, run->mounts.len);
  for (guint i = 0; i < run->mounts.len; i++) {
    SimMountSpec *mount = &run->mounts.items[i];
    mount->read_only = g_str_has_suffix(words[i], ":ro");
    mount->source = sim_arena_strdup(bench->arena, g_strdelimit(words[i], ":", '\0'));
    mount->group = mount->source[0] == '@' ? mount->source + 1 : NULL;
  }

  SwarmTask *task = sim_arena_array(bench->arena, SwarmTask, 1);
  task->run = run;
  task->volumes.items = sim_arena_array(bench->arena, SwarmVolume *, run->mounts.len);
  return task;
}

/* Returns NULL if the task cannot have its volumes there. */
static SwarmTask *place(Bench *bench, const char *mounts, const SwarmNode *node) {
  SwarmTask *task = new_task(bench, mounts);
  if (!swarm_volume_set_choose(bench->set, task, node))
    return NULL;
  swarm_volume_set_reserve(bench->set, task, node);
  return task;
}

static gboolean admits(Bench *bench, const char *mounts) {
  return swarm_volume_set_admits(bench->set, new_task(bench, mounts)->run, &bench->here);
}

static int value_of(const SimNames *names, const char *text) {
  int value = sim_names_find(names, text);
  cr_assert_geq(value, 0, "%s", text);
  return value;
}

enum {
  AVAILABILITY,
  SCOPE,
  SHARING,
  EXISTING,
  READ_ONLY,
  TOPOLOGY,
  PLACED,
  N_COLUMNS,
};

static gboolean decide(GStrv row) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  SimMap segments = zone(&bench, g_str_equal(row[TOPOLOGY], "match") ? "a" : "b");
  SwarmVolumeKeys keys = {
      .availability = value_of(&swarm_availability_names, row[AVAILABILITY]),
      .scope = value_of(&swarm_scope_names, row[SCOPE]),
      .sharing = value_of(&swarm_sharing_names, row[SHARING]),
      .topology = {&segments, g_str_equal(row[TOPOLOGY], "none") ? 0 : 1},
  };
  SwarmVolume *volume = add_volume(&bench, "data", NULL, keys);

  if (!g_str_equal(row[EXISTING], "none")) {
    SwarmTask *user =
        new_task(&bench, g_str_has_prefix(row[EXISTING], "reader") ? "data:ro" : "data");
    user->volumes.items[user->volumes.len++] = volume;
    swarm_volume_set_reserve(bench.set, user,
                             g_str_has_suffix(row[EXISTING], "same") ? &bench.here : &bench.there);
  }
  return place(&bench, g_str_equal(row[READ_ONLY], "yes") ? "data:ro" : "data", &bench.here) !=
         NULL;
}

Test(volume_set, decides_as_swarmkit_does) {
  g_autofree char *text = NULL;
  cr_assert(g_file_get_contents(SOURCE_DIR "/tests/data/swarm-placement.tsv", &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  cr_assert_eq(g_strv_length(lines), 1 + 720);

  for (guint i = 1; lines[i] != NULL; i++) {
    g_auto(GStrv) row = g_strsplit(lines[i], "\t", -1);
    cr_assert_eq(g_strv_length(row), N_COLUMNS);
    cr_expect_str_eq(decide(row) ? "yes" : "no", row[PLACED], "line %u: %s", i + 1, lines[i]);
  }
}

Test(volume_set, counts_users_by_node) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  SwarmVolume *data =
      add_volume(&bench, "data", NULL,
                 (SwarmVolumeKeys){.scope = SWARM_SCOPE_MULTI, .sharing = SWARM_SHARING_ALL});
  SwarmTask *first = place(&bench, "data", &bench.here);
  place(&bench, "data", &bench.here);
  place(&bench, "data", &bench.there);
  cr_expect_eq(swarm_volume_set_count(bench.set, data, &bench.here), 2);

  swarm_volume_set_release(bench.set, first);
  swarm_volume_set_release(bench.set, first);
  cr_expect_eq(swarm_volume_set_count(bench.set, data, &bench.here), 1);
  cr_expect_eq(swarm_volume_set_count(bench.set, data, &bench.there), 1);
}

Test(volume_set, a_release_makes_room) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  add_volume(&bench, "data", NULL, (SwarmVolumeKeys){.sharing = SWARM_SHARING_ONEWRITER});
  SwarmTask *writer = place(&bench, "data", &bench.here);
  cr_expect_null(place(&bench, "data", &bench.here));
  cr_expect_null(place(&bench, "data:ro", &bench.there));
  swarm_volume_set_release(bench.set, writer);
  cr_expect_not_null(place(&bench, "data", &bench.there));
}

Test(volume_set, miscounts_a_volume_that_is_mounted_several_times) {
  const char *mounts[] = {NULL, "data", "data data", "data data data"};
  for (guint k = 1; k < G_N_ELEMENTS(mounts); k++) {
    for (guint repaired = 0; repaired < 2; repaired++) {
      g_auto(Bench) bench;
      bench_init(&bench, only(SWARM_COUNT_TASK_ONCE, repaired), 0);
      SwarmVolume *data =
          add_volume(&bench, "data", NULL, (SwarmVolumeKeys){.sharing = SWARM_SHARING_ALL});
      SwarmTask *task = place(&bench, mounts[k], &bench.here);
      cr_expect_eq(swarm_volume_set_count(bench.set, data, &bench.here), repaired ? 1 : 2 * k - 1);
      swarm_volume_set_release(bench.set, task);
      cr_expect_eq(swarm_volume_set_count(bench.set, data, &bench.here), repaired ? 0 : 2 * k - 2);
    }
  }
}

Test(volume_set, the_last_mount_decides_whether_a_task_writes) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  add_volume(&bench, "data", NULL, (SwarmVolumeKeys){.sharing = SWARM_SHARING_ONEWRITER});
  cr_expect_not_null(place(&bench, "data data:ro", &bench.here));
  cr_expect_not_null(place(&bench, "data:ro data", &bench.here));
  cr_expect_null(place(&bench, "data", &bench.here));
}

Test(volume_set, a_failed_choice_holds_nothing) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  add_volume(&bench, "data", NULL, (SwarmVolumeKeys){0});
  cr_expect(admits(&bench, "data data"));
  cr_expect_null(place(&bench, "data data", &bench.here));
  cr_expect_not_null(place(&bench, "data", &bench.there));
}

Test(volume_set, the_filter_tests_the_last_mount_or_any) {
  for (guint any = 0; any < 2; any++) {
    g_auto(Bench) bench;
    bench_init(&bench, only(SWARM_FILTER_ANY_MOUNT, any), 0);
    add_volume(&bench, "data", NULL, (SwarmVolumeKeys){0});
    cr_expect(admits(&bench, "missing data"));
    cr_expect_eq(admits(&bench, "data missing"), (gboolean)any);
    cr_expect_not(admits(&bench, "missing"));
  }
}

Test(volume_set, a_group_hands_out_each_member_in_a_seeded_order) {
  guint a_first = 0;
  for (guint seed = 0; seed < 20; seed++) {
    g_auto(Bench) bench;
    bench_init(&bench, none, seed);
    SwarmVolume *a = add_volume(&bench, "a", "pool", (SwarmVolumeKeys){0});
    add_volume(&bench, "b", "pool", (SwarmVolumeKeys){0});
    add_volume(&bench, "c", "other", (SwarmVolumeKeys){0});
    SwarmTask *task = place(&bench, "@pool @pool", &bench.here);
    cr_assert_not_null(task);
    cr_expect_neq(task->volumes.items[0], task->volumes.items[1]);
    cr_expect_null(place(&bench, "@pool", &bench.here));
    a_first += task->volumes.items[0] == a;
  }
  cr_expect(a_first > 0 && a_first < 20);
}

Test(volume_set, topology_needs_every_key_of_one_entry) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  SimPair rack[] = {{"zone", "a"}, {"rack", "1"}};
  SimMap entries[] = {{rack, 2}, zone(&bench, "a")};
  add_volume(&bench, "narrow", NULL, (SwarmVolumeKeys){.topology = {entries, 1}});
  add_volume(&bench, "wide", NULL, (SwarmVolumeKeys){.topology = {entries, 2}});
  cr_expect_not(admits(&bench, "narrow"));
  cr_expect(admits(&bench, "wide"));
  cr_expect_not_null(place(&bench, "narrow", &bench.there), "a node with no topology passes");
}

Test(volume_set, keeps_the_first_version_of_a_volume) {
  for (guint repaired = 0; repaired < 2; repaired++) {
    g_auto(Bench) bench;
    bench_init(&bench, only(SWARM_TRACK_UPDATES, repaired), 0);
    SwarmVolume *data = add_volume(&bench, "data", NULL, (SwarmVolumeKeys){0});
    data->availability = SWARM_AVAILABILITY_PAUSE;
    swarm_volume_set_add(bench.set, data);
    cr_expect_eq(admits(&bench, "data"), !repaired);
  }
}

Test(volume_set, forgetting_a_volume_spares_its_namesake) {
  g_auto(Bench) bench;
  bench_init(&bench, none, 0);
  SwarmVolume *old = add_volume(&bench, "data", "pool", (SwarmVolumeKeys){0});
  SwarmVolume *fresh = add_volume(&bench, "data", NULL, (SwarmVolumeKeys){0});
  swarm_volume_set_forget(bench.set, old);
  cr_expect_not(admits(&bench, "@pool"));
  cr_expect(admits(&bench, "data"));
  swarm_volume_set_forget(bench.set, fresh);
  cr_expect_not(admits(&bench, "data"));
}

/* The claim store by itself, with no client and no fiber. */
#include "systems/nomad/model/server/claims.h"
#include "steps.h"
#include "systems/nomad/dialect.h"
#include "systems/nomad/model/engine.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/server.h"
#include "systems/nomad/model/server/volumes.h"

typedef struct {
  SimArena *arena;
  SimStacks *stacks;
  SimSched *sched;
  SimDisk *disk;
  SimWorld *world;
  NomadServer *server;
  NomadVolume *volume;
  NomadAlloc *a, *b;
} Bench;

typedef enum {
  ADMITTED,
  MUST_WAIT,
  REFUSED,
} Answer;

static NomadAlloc *add_alloc(const Bench *bench, const SimRunSpec *run) {
  NomadAlloc *alloc = sim_arena_array(bench->arena, NomadAlloc, 1);
  alloc->node = bench->server->nodes.items;
  alloc->job = nomad_server_job(bench->server, run->job);
  sim_job_submit(sim_world_job(bench->world, run->job), run);
  alloc->sim = sim_world_add_alloc(bench->world, run, 0, alloc->node->sim, NULL);
  return alloc;
}

static Bench set_up(const char *release) {
  Bench bench = {.arena = sim_arena_new(), .stacks = sim_stacks_new()};
  const SimScenario *scenario = test_load(bench.arena, ONE_VOLUME STEPS RUN("a") RUN("b"));
  SimVersion version;
  cr_assert(sim_version_parse(release, &version, NULL));
  bench.sched = sim_sched_new(bench.stacks, SIM_CLOCK_VIRTUAL, 0);
  bench.disk = sim_disk_new(bench.sched, NULL, NULL);
  bench.world = sim_world_new(bench.sched, bench.disk, bench.arena, &scenario->declarations, NULL);
  bench.server = nomad_server_new(
      bench.world, sim_dialect_switches(&nomad_dialect, &version, (SimOverrides){0}));
  bench.server->nodes.items[0].plugin.serving = NOMAD_PLUGIN_HEALTHY;
  nomad_volumes_load(bench.server, scenario->declarations.volumes.items[0]);
  bench.volume = bench.server->volumes.items;
  bench.a = add_alloc(&bench, scenario->steps.items[0].run);
  bench.b = add_alloc(&bench, scenario->steps.items[1].run);
  return bench;
}

static void tear_down(Bench *bench) {
  nomad_server_halt(bench->server);
  nomad_server_free(bench->server);
  sim_world_free(bench->world);
  sim_disk_free(bench->disk);
  sim_sched_free(bench->sched);
  sim_stacks_free(bench->stacks);
  sim_arena_free(bench->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, tear_down)

static NomadClaim claim_of(NomadAlloc *alloc, SimAccessMode mode, SimClaimState state) {
  return (NomadClaim){alloc, alloc->node, FALSE, {mode, SIM_ATTACH_FILE_SYSTEM}, state};
}

static Answer take(const Bench *bench, NomadAlloc *alloc, SimAccessMode mode, gboolean read_only) {
  NomadClaim claim = claim_of(alloc, mode, SIM_CLAIM_TAKEN);
  claim.read_only = read_only;
  g_autoptr(GError) error = NULL;
  if (nomad_claims_take(bench->volume, &claim, &error))
    return ADMITTED;
  return error->code == NOMAD_ERROR_RETRY ? MUST_WAIT : REFUSED;
}

static void checkpoint(const Bench *bench, NomadAlloc *alloc, SimClaimState state) {
  NomadClaim claim = claim_of(alloc, SIM_ACCESS_SINGLE_NODE_WRITER, state);
  nomad_claims_checkpoint(bench->volume, &claim);
}

Test(claims, are_admitted_by_the_mode_of_the_first) {
  static const struct {
    SimAccessMode mode;
    gboolean first_reads;
    Answer reader, writer;
  } table[] = {
      {SIM_ACCESS_SINGLE_NODE_READER_ONLY, TRUE, MUST_WAIT, REFUSED},
      {SIM_ACCESS_SINGLE_NODE_WRITER, FALSE, MUST_WAIT, MUST_WAIT},
      {SIM_ACCESS_SINGLE_NODE_WRITER, TRUE, MUST_WAIT, ADMITTED},
      {SIM_ACCESS_MULTI_NODE_READER_ONLY, TRUE, ADMITTED, REFUSED},
      {SIM_ACCESS_MULTI_NODE_SINGLE_WRITER, FALSE, ADMITTED, MUST_WAIT},
      {SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE, ADMITTED, ADMITTED},
  };
  for (guint i = 0; i < 2 * G_N_ELEMENTS(table); i++) {
    guint row = i / 2;
    gboolean reads = i % 2 == 0;
    g_auto(Bench) bench = set_up("1.11.3");
    cr_assert_eq(take(&bench, bench.a, table[row].mode, table[row].first_reads), ADMITTED);
    cr_expect_eq(take(&bench, bench.b, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, reads),
                 reads ? table[row].reader : table[row].writer, "row %u, reads %d", row, reads);
  }
}

Test(claims, did_not_always_limit_readers) {
  g_auto(Bench) bench = set_up("1.2.6");
  take(&bench, bench.a, SIM_ACCESS_SINGLE_NODE_WRITER, FALSE);
  cr_assert_eq(take(&bench, bench.b, SIM_ACCESS_SINGLE_NODE_WRITER, TRUE), ADMITTED);
}

Test(claims, need_a_healthy_plugin_unless_repeated) {
  g_auto(Bench) bench = set_up("1.11.3");
  take(&bench, bench.a, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE);
  bench.a->node->plugin.serving = NOMAD_PLUGIN_UNHEALTHY;
  cr_assert_eq(take(&bench, bench.b, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE), REFUSED);
  cr_assert_eq(take(&bench, bench.a, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE), ADMITTED);
  cr_assert_eq(bench.volume->n_writers, 1);
}

Test(claims, share_one_attachment_mode) {
  g_auto(Bench) bench = set_up("1.11.3");
  take(&bench, bench.a, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE);
  NomadClaim claim = claim_of(bench.b, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, SIM_CLAIM_TAKEN);
  claim.modes.attachment = SIM_ATTACH_BLOCK_DEVICE;
  cr_assert_not(nomad_claims_take(bench.volume, &claim, NULL));
}

Test(claims, hold_their_slot_and_the_mode_until_freed) {
  g_auto(Bench) bench = set_up("1.11.3");
  take(&bench, bench.a, SIM_ACCESS_SINGLE_NODE_WRITER, FALSE);
  checkpoint(&bench, bench.a, SIM_CLAIM_NODE_DETACHED);
  cr_assert_eq(take(&bench, bench.b, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE), MUST_WAIT);
  checkpoint(&bench, bench.a, SIM_CLAIM_READY_TO_FREE);
  cr_assert_eq(take(&bench, bench.b, SIM_ACCESS_MULTI_NODE_MULTI_WRITER, FALSE), ADMITTED);
  cr_assert_eq(bench.volume->modes.access, SIM_ACCESS_MULTI_NODE_MULTI_WRITER);
}

Test(claims, keep_their_modes_in_the_past_until_a_checkpoint) {
  g_auto(Bench) bench = set_up("1.11.3");
  take(&bench, bench.a, SIM_ACCESS_SINGLE_NODE_WRITER, FALSE);
  bench.a->collected = TRUE;
  nomad_claims_alloc_changed(bench.a);
  g_autoptr(GArray) derived = nomad_claims_list_past(bench.volume);
  cr_assert_eq(derived->len, 1);
  cr_assert_eq(g_array_index(derived, NomadClaim, 0).state, SIM_CLAIM_UNPUBLISHING);
  cr_assert_eq(g_array_index(derived, NomadClaim, 0).modes.access, SIM_ACCESS_SINGLE_NODE_WRITER);

  checkpoint(&bench, bench.a, SIM_CLAIM_UNPUBLISHING);
  g_autoptr(GArray) stored = nomad_claims_list_past(bench.volume);
  cr_assert_eq(g_array_index(stored, NomadClaim, 0).modes.access, SIM_ACCESS_NONE);
}

static gboolean is_past_while_stopping(const char *release) {
  g_auto(Bench) bench = set_up(release);
  take(&bench, bench.a, SIM_ACCESS_SINGLE_NODE_WRITER, FALSE);
  bench.a->status = NOMAD_RUNNING;
  bench.a->stop = TRUE;
  nomad_claims_alloc_changed(bench.a);
  return nomad_claims_have_past(bench.volume);
}

Test(claims, of_a_stopping_task_were_past_before_the_fix_and_its_backports) {
  cr_expect(is_past_while_stopping("1.8.17"));
  cr_expect_not(is_past_while_stopping("1.8.18"));
  cr_expect(is_past_while_stopping("1.10.5"));
  cr_expect_not(is_past_while_stopping("1.11.0"));
}

Test(claims, include_a_release_that_cannot_end_of_a_claim_that_was_never_taken) {
  test_assert_breaks(ON("1.11.3") ONE_VOLUME STEPS RUN("a")
                         RUN_WITH("b", "read_only: true") "- plugin: stop\n" EXPECT(
                             "job: b, state: failed, within: 20s")
                             EXPECT("volume: data, claims: [a, b]") "- plugin: start\n",
                     "");
}

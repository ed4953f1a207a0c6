#include "systems/nomad/model/server/batcher.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/watcher.h"

#define TICK (250 * SIM_MILLISECOND)
#define BATCH_SIZE 100

typedef struct {
  NomadVolume *volume;
  NomadClaim claim;
  SimCond written;
} Update;

struct NomadBatcher {
  NomadServer *server;
  SimTime started_at;
  GQueue updates;
  GHashTable *updates_by_volume;
};

NomadBatcher *nomad_batcher_new(NomadServer *server) {
  NomadBatcher *batcher = g_new(NomadBatcher, 1);
  *batcher = (NomadBatcher){.server = server,
                            .started_at = sim_now(server->sched),
                            .updates_by_volume = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
  return batcher;
}

void nomad_batcher_free(NomadBatcher *batcher) {
  g_queue_clear(&batcher->updates);
  g_hash_table_unref(batcher->updates_by_volume);
  g_free(batcher);
}

static void write_batch(gpointer data);

static void wait_for_tick(NomadBatcher *batcher) {
  SimDuration elapsed = sim_now(batcher->server->sched) - batcher->started_at;
  sim_spawn_after(batcher->server->leader, TICK - elapsed % TICK, write_batch, batcher, NULL);
}

static void write_batch(gpointer data) {
  NomadBatcher *batcher = data;
  NomadServer *server = batcher->server;
  if (!nomad_work(server->sched, NOMAD_COMMIT))
    return;
  guint size = MIN(batcher->updates.length, BATCH_SIZE);
  sim_world_count(server->world, "claim_batches", 1);
  sim_world_count(server->world, "claim_updates", size);
  sim_world_note(server->world, NULL, NULL, "the batcher writes %u claim update%s", size,
                 size == 1 ? "" : "s");
  for (guint i = 0; i < size; i++) {
    Update *update = g_queue_pop_head(&batcher->updates);
    if (update->volume->registered)
      nomad_claims_checkpoint(update->volume, &update->claim);
    nomad_watcher_written(update->volume);
    sim_cond_broadcast(&update->written);
    g_hash_table_remove(batcher->updates_by_volume, update->volume);
  }
  if (!g_queue_is_empty(&batcher->updates))
    wait_for_tick(batcher);
}

gboolean nomad_batcher_checkpoint(NomadVolume *volume, const NomadClaim *claim, GError **error) {
  NomadBatcher *batcher = volume->server->batcher;
  if (sim_cancelled(volume->server->sched))
    return nomad_fail_cancelled(error);
  Update *update = g_hash_table_lookup(batcher->updates_by_volume, volume);
  if (update == NULL) {
    if (g_queue_is_empty(&batcher->updates))
      wait_for_tick(batcher);
    update = g_new0(Update, 1);
    update->volume = volume;
    g_queue_push_tail(&batcher->updates, update);
    g_hash_table_insert(batcher->updates_by_volume, volume, update);
  }
  update->claim = *claim;
  return sim_cond_wait(volume->server->sched, &update->written, SIM_FOREVER) == SIM_WOKEN ||
         nomad_fail_cancelled(error);
}

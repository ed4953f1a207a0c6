#include "systems/nomad/model/server/gc.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/commit.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/unpublish.h"

#define CLAIM_GC_INTERVAL (5 * SIM_MINUTE)

static void collect_claims(NomadVolume *volume) {
  NomadServer *server = volume->server;
  if (!nomad_claims_have_past(volume) || sim_cancelled(server->sched))
    return;
  if (!nomad_has(server, NOMAD_WATCHER)) {
    nomad_unpublish_past_claims(volume, nomad_commit_checkpoint);
    return;
  }
  sim_world_note(server->world, NULL, volume->sim,
                 "claim GC writes an empty claim, which wakes the watcher");
  nomad_commit_empty_claim(volume, NULL);
}

static void collect_on_time(gpointer data) {
  NomadServer *server = data;
  SimTime cutoff =
      nomad_has(server, NOMAD_GC_YOUNG) ? SIM_FOREVER : sim_now(server->sched) - CLAIM_GC_INTERVAL;
  nomad_gc_start(server);
  /* Only a volume whose worker is dormant can have a past claim that nothing is seeing to. */
  g_autoptr(GList) volumes = g_list_copy(server->dormant.head);
  for (const GList *link = volumes; link != NULL; link = link->next) {
    NomadVolume *volume = link->data;
    if (volume->created_at < cutoff)
      collect_claims(volume);
  }
}

void nomad_gc_start(NomadServer *server) {
  sim_spawn_after(server->leader, CLAIM_GC_INTERVAL, collect_on_time, server, NULL);
}

static gboolean is_garbage(const NomadAlloc *alloc) {
  if (!nomad_alloc_is_terminal(alloc) || alloc->status == NOMAD_RUNNING)
    return FALSE;
  /* A failure is kept until its replacement has been placed. */
  return alloc->stop || alloc->job->stopped || alloc->status != NOMAD_FAILED ||
         !alloc->job->run->reschedule;
}

static void collect_allocs(NomadNode *node) {
  for (GList *link = node->allocs.head, *next; link != NULL; link = next) {
    next = link->next;
    if (is_garbage(link->data))
      nomad_alloc_collect(link->data);
  }
}

static void collect_everything(gpointer data) {
  NomadServer *server = data;
  if (!nomad_work(server->sched, NOMAD_PLAN))
    return;
  SIM_EACH (node, server->nodes)
    collect_allocs(node);
  SIM_EACH (volume, server->volumes)
    collect_claims(volume);
  if (!nomad_work(server->sched, NOMAD_COMMIT))
    return;
  SIM_EACH (node, server->nodes)
    if (node->status == NOMAD_NODE_DOWN)
      nomad_node_collect(node);
  nomad_plugin_record_collect(server);
}

void nomad_gc_force(NomadServer *server) {
  sim_spawn(server->leader, collect_everything, server, NULL);
}

static void collect_claims_of(gpointer data) {
  const NomadAlloc *alloc = data;
  SIM_EACH (use, alloc->sim->uses) {
    NomadVolume *volume = nomad_server_volume(alloc->node->server, use->volume);
    if (volume != NULL)
      collect_claims(volume);
  }
}

void nomad_gc_claims_of(NomadAlloc *alloc) {
  sim_spawn(alloc->node->server->leader, collect_claims_of, alloc, NULL);
}

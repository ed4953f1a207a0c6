#include "nomad/fixture.h"

#include "nomad/client/client.h"
#include "nomad/server/allocs.h"
#include "nomad/server/claims.h"
#include "nomad/server/scheduler.h"
#include "nomad/server/server.h"
#include "nomad/server/watcher.h"

static void load_running_alloc(const NomadVolume *volume, const NomadClaim *claim) {
  NomadOrder order = nomad_alloc_order(claim->alloc);
  NomadGrant grant = {.ref = {volume->sim, volume->sim->spec->namespace, volume->info.external_id},
                      .modes = claim->modes};
  nomad_runner_adopt(nomad_client_add_runner(claim->node->client, &order), &grant);
  nomad_alloc_load(claim->alloc, FALSE, NOMAD_RUNNING);
}

static void load_ended_alloc(NomadAlloc *alloc, gboolean gone) {
  alloc->job->stopped = TRUE;
  nomad_alloc_load(alloc, TRUE, NOMAD_COMPLETE);
  if (gone)
    nomad_alloc_collect(alloc);
}

static void load_claim(NomadVolume *volume, const SimFixtureClaim *given) {
  const SimMountSpec *mount = &given->run->mounts.items[0];
  NomadAlloc *alloc = nomad_scheduler_load(volume->server, given->run);
  NomadClaim claim = {.alloc = alloc,
                      .node = alloc->node,
                      .read_only = mount->read_only,
                      .modes = {mount->access_mode, mount->attachment_mode},
                      .state = given->state};
  if (given->alloc == SIM_FIXTURE_ALLOC_RUNNING)
    load_running_alloc(volume, &claim);
  else
    load_ended_alloc(alloc, given->alloc == SIM_FIXTURE_ALLOC_GONE);
  nomad_claims_load(volume, &claim);
}

void nomad_fixture_load(NomadServer *server, const SimFixture *fixture) {
  SIM_EACH (given, fixture->volumes) {
    NomadVolume *volume = &server->volumes.items[given->volume->index];
    if (given->access_mode != SIM_ACCESS_NONE)
      volume->modes = (NomadModes){given->access_mode, SIM_ATTACH_FILE_SYSTEM};
    SIM_EACH (claim, given->claims)
      load_claim(volume, claim);
    nomad_watcher_consider(volume);
  }
  SIM_EACH (given, fixture->nodes) {
    NomadNode *node = nomad_server_node(server, given->node);
    node->ineligible = given->drained;
    if (!given->plugin_healthy) {
      node->reported = node->serving = NOMAD_PLUGIN_UNHEALTHY;
      nomad_registry_make_ill(node->client);
    }
  }
}

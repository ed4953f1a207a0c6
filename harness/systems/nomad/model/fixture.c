#include "systems/nomad/model/fixture.h"

#include "systems/nomad/model/client/client.h"
#include "systems/nomad/model/client/registry.h"
#include "systems/nomad/model/client/runner.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/jobs.h"
#include "systems/nomad/model/server/watcher.h"

/* The allocation behind one job's claims. */
typedef struct {
  NomadAlloc *alloc;
  NomadRunner *runner; /* NULL unless it is running. */
} Claimant;

static Claimant load_claimant(NomadServer *server, const SimFixtureClaim *given) {
  NomadAlloc *alloc = nomad_jobs_load(server, given->run);
  if (given->alloc == SIM_FIXTURE_ALLOC_RUNNING) {
    NomadOrder order = nomad_alloc_order(alloc);
    return (Claimant){alloc, nomad_client_add_runner(alloc->node->client, &order)};
  }
  alloc->job->stopped = TRUE;
  nomad_alloc_load(alloc, TRUE, NOMAD_COMPLETE);
  if (given->alloc == SIM_FIXTURE_ALLOC_GONE)
    nomad_alloc_collect(alloc);
  return (Claimant){alloc};
}

static void load_claim(NomadVolume *volume, const SimFixtureClaim *given, Claimant *claimant) {
  if (claimant->alloc == NULL)
    *claimant = load_claimant(volume->server, given);
  const SimMountSpec *mount = &given->run->mounts.items[given->mount];
  NomadClaim claim = {.alloc = claimant->alloc,
                      .node = claimant->alloc->node,
                      .read_only = mount->read_only,
                      .modes = {mount->access_mode, mount->attachment_mode},
                      .state = given->state};
  if (claimant->runner != NULL) {
    NomadGrant grant = {
        .ref = {volume->sim, volume->sim->spec->namespace, volume->info.external_id},
        .modes = claim.modes,
        .mount_options = volume->info.mount_options};
    nomad_runner_adopt(claimant->runner, given->mount, &grant);
    nomad_alloc_load(claim.alloc, FALSE, NOMAD_RUNNING);
  }
  nomad_claims_load(volume, &claim);
}

void nomad_fixture_load(NomadServer *server, const SimFixture *fixture) {
  g_autofree Claimant *claimants = g_new0(Claimant, server->world->jobs.len);
  SIM_EACH (given, fixture->volumes) {
    NomadVolume *volume = &server->volumes.items[given->volume->index];
    if (given->access_mode != SIM_ACCESS_NONE)
      volume->modes = (NomadModes){given->access_mode, SIM_ATTACH_FILE_SYSTEM};
    SIM_EACH (claim, given->claims)
      load_claim(volume, claim, &claimants[claim->run->job->index]);
    nomad_watcher_consider(volume);
  }
  SIM_EACH (given, fixture->nodes) {
    NomadNode *node = nomad_server_node(server, given->node);
    node->ineligible = given->drained;
    if (!given->plugin_healthy) {
      node->plugin.reported = node->plugin.serving = NOMAD_PLUGIN_NOT_READY;
      nomad_registry_make_ill(&node->client->registry);
    }
  }
}

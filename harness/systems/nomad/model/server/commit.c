#include "systems/nomad/model/server/commit.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/watcher.h"

gboolean nomad_fail_no_volume(GError **error, const SimVolume *volume) {
  return nomad_fail(error, NOMAD_ERROR_FAILED, "volume not found: %s", volume->spec->id);
}

static gboolean reach_log(const NomadVolume *volume, GError **error) {
  if (!nomad_work(volume->server->sched, NOMAD_COMMIT))
    return nomad_fail_cancelled(error);
  return volume->registered || nomad_fail_no_volume(error, volume->sim);
}

static void written(NomadVolume *volume) {
  if (nomad_plugin_record_exists(volume->server))
    volume->lacks_provider = !volume->server->plugin.has_provider;
  nomad_watcher_written(volume);
}

gboolean nomad_commit_claim(NomadVolume *volume, const NomadClaim *claim, GError **error) {
  if (!reach_log(volume, error) || !nomad_claims_take(volume, claim, error))
    return FALSE;
  written(volume);
  return TRUE;
}

gboolean nomad_commit_checkpoint(NomadVolume *volume, const NomadClaim *claim, GError **error) {
  if (!reach_log(volume, error))
    return FALSE;
  /* The log takes this for a new claim, and so an operator's detach fails at its first step. */
  if (claim->alloc == NULL && claim->state == SIM_CLAIM_TAKEN)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "Unknown allocation");
  nomad_claims_checkpoint(volume, claim);
  written(volume);
  return TRUE;
}

gboolean nomad_commit_empty_claim(NomadVolume *volume, GError **error) {
  return nomad_commit_checkpoint(volume, &(NomadClaim){.state = SIM_CLAIM_UNPUBLISHING}, error);
}

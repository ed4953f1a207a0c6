/* A client's claim: admit it, attach the volume, and tell the client what to mount. */
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/commit.h"
#include "systems/nomad/model/server/controller.h"
#include "systems/nomad/model/server/endpoint.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/registration.h"

typedef struct {
  NomadAlloc *alloc;
  const SimUse *use;
  NomadGrant grant;
} ClaimArgs;

static gboolean attach(NomadVolume *volume, const NomadClaim *claim, NomadGrant *grant,
                       GError **error) {
  NomadServer *server = volume->server;
  if (!nomad_plugin_record_require(server, error))
    return FALSE;
  if (claim->alloc->collected)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "Unknown allocation");
  if (!nomad_controller_offers(server, SIM_CALL_CONTROLLER_PUBLISH)) {
    if (server->world->plugin.attach)
      sim_world_note(server->world, claim->node->sim, volume->sim,
                     "the server knows of no controller, so ControllerPublishVolume is skipped");
    return TRUE;
  }
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_PUBLISH,
      .volume_id = volume->info.external_id,
      .node_id = nomad_controller_node_id(claim->node, error),
      .capability = nomad_registration_capability(server, &volume->info, claim->modes),
      .readonly = claim->read_only,
      .volume_context = volume->info.context,
      .secrets = volume->info.secrets,
  };
  if (request.node_id == NULL)
    return FALSE;
  SimResponse response = {0};
  g_autoptr(GError) failure = NULL;
  if (!nomad_controller_call(server, &request, &response, &failure)) {
    gboolean passing = response.code == SIM_CODE_FAILED_PRECONDITION;
    return nomad_fail(error, passing ? NOMAD_ERROR_RETRY : (NomadError)failure->code, "%s",
                      failure->message);
  }
  grant->publish_context = response.context;
  return TRUE;
}

static gboolean serve_claim(gpointer data, GError **error) {
  ClaimArgs *args = data;
  NomadServer *server = args->alloc->node->server;
  const SimMountSpec *asked = args->use->spec;
  NomadVolume *volume = nomad_server_volume(server, args->use->volume);
  if (volume == NULL)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume not found: %s", asked->source);

  NomadClaim claim = {
      .alloc = args->alloc,
      .node = args->alloc->node,
      .read_only = asked->read_only,
      .modes = nomad_has(server, NOMAD_REQUEST_MODES)
                   ? (NomadModes){asked->access_mode, asked->attachment_mode}
                   : volume->modes,
      .state = SIM_CLAIM_TAKEN,
  };
  args->grant = (NomadGrant){
      .ref = {volume->sim, volume->sim->spec->namespace, volume->info.external_id},
      .modes = claim.modes,
      .context = volume->info.context,
      .secrets = volume->info.secrets,
      .mount_options = volume->info.mount_options,
  };
  if (nomad_has(server, NOMAD_CLAIM_FIRST))
    return nomad_commit_claim(volume, &claim, error) && attach(volume, &claim, &args->grant, error);
  return attach(volume, &claim, &args->grant, error) && nomad_commit_claim(volume, &claim, error);
}

gboolean nomad_server_claim(NomadServer *server, NomadAlloc *alloc, const SimUse *use,
                            NomadGrant *out_grant, GError **error) {
  ClaimArgs args = {.alloc = alloc, .use = use};
  if (!nomad_server_serve(server, alloc->node->sim, serve_claim, &args, sizeof args, error))
    return FALSE;
  *out_grant = args.grant;
  return TRUE;
}

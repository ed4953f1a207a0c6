#include "systems/nomad/model/server/unpublish.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/commit.h"
#include "systems/nomad/model/server/controller.h"
#include "systems/nomad/model/server/endpoint.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/users.h"

typedef struct {
  NomadServer *server;
  NomadVolume *volume;
  NomadClaim claim;
  NomadCheckpointFunc checkpoint;
  guint began; /* The moment of its start. Claims that came later go unseen. */
} Release;

typedef struct {
  NomadAlloc *alloc;
  SimVolume *volume;
  gboolean read_only;
} ReleaseArgs;

static void note(const Release *release, const char *text) {
  sim_world_note(release->server->world, release->claim.node->sim, release->volume->sim, "%s",
                 text);
}

static gboolean advance(Release *release, SimClaimState state, GError **error) {
  release->claim.state = state;
  if (state != SIM_CLAIM_READY_TO_FREE && !nomad_has(release->server, NOMAD_CHECKPOINTS))
    return TRUE;
  return release->checkpoint(release->volume, &release->claim, error);
}

static gboolean ask_to_unmount(const Release *release, const NomadClaim *claim, GError **error) {
  NomadServer *server = release->server;
  if (claim->modes.access == SIM_ACCESS_NONE && nomad_has(server, NOMAD_CLAIM_FIRST))
    return TRUE;
  NomadUsage usage = {
      .modes = nomad_has(server, NOMAD_CLAIM_MODE_DETACH) ? claim->modes : release->volume->modes,
      .read_only = claim->read_only,
  };
  sim_world_note(server->world, claim->node->sim, release->volume->sim,
                 "the server takes %s for finished, and asks its node to unmount",
                 claim->alloc->sim->name);
  NomadVolumeRef ref = nomad_volume_ref(release->volume);
  return claim->node->calls->unmount(claim->node->client, &ref, claim->alloc->sim, &usage, error);
}

static gboolean ask_to_unmount_all(const Release *release, GError **error) {
  g_autoptr(GArray) claims = nomad_claims_list_past(release->volume);
  gboolean succeeded = TRUE;
  for (guint i = 0; i < claims->len && !sim_cancelled(release->server->sched); i++) {
    const NomadClaim *claim = &g_array_index(claims, NomadClaim, i);
    if (claim->node == release->claim.node)
      succeeded &= ask_to_unmount(release, claim, succeeded ? error : NULL);
  }
  return succeeded;
}

static gboolean detach_from_node(Release *release, GError **error) {
  NomadNodeStatus status = release->claim.node->status;
  gboolean out_of_reach =
      status == NOMAD_NODE_COLLECTED ||
      (status == NOMAD_NODE_DOWN && nomad_has(release->server, NOMAD_SKIP_DOWN_NODE));
  if (!out_of_reach &&
      !(release->claim.alloc != NULL ? ask_to_unmount(release, &release->claim, error)
                                     : ask_to_unmount_all(release, error)))
    return FALSE;
  return advance(release, SIM_CLAIM_NODE_DETACHED, error);
}

static gboolean needs_detach(const Release *release) {
  NomadServer *server = release->server;
  if (!server->world->plugin.attach)
    return FALSE;
  if (!nomad_controller_offers(server, SIM_CALL_CONTROLLER_UNPUBLISH)) {
    note(release, "the server knows of no controller, so ControllerUnpublishVolume is skipped");
    return FALSE;
  }
  const NomadAlloc *user =
      nomad_users_find(release->volume, release->claim.node, release->began,
                       nomad_has(server, NOMAD_IGNORE_SELF) ? release->claim.alloc : NULL);
  if (user != NULL) {
    sim_world_note(server->world, user->node->sim, release->volume->sim,
                   "%s counts as a user, so ControllerUnpublishVolume is skipped", user->sim->name);
    return FALSE;
  }
  if (release->claim.node->status == NOMAD_NODE_COLLECTED &&
      nomad_has(server, NOMAD_GC_NODE_FREE)) {
    note(release, "the node has been collected, so ControllerUnpublishVolume is skipped");
    return FALSE;
  }
  return TRUE;
}

static gboolean detach_from_controller(Release *release, GError **error) {
  if (!nomad_plugin_record_require(release->server, error))
    return FALSE;
  if (!needs_detach(release))
    return TRUE;
  /* The volume's secrets never reach the plugin with this call. */
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_UNPUBLISH,
      .volume_id = release->volume->info.external_id,
      .node_id = nomad_controller_node_id(release->claim.node, error),
  };
  if (request.node_id == NULL)
    return FALSE;
  SimResponse response = {0};
  if (!nomad_controller_call(release->server, &request, &response, error) &&
      response.code != SIM_CODE_NOT_FOUND)
    return FALSE;
  g_clear_error(error);
  /* The caller writes the same again, which wakes the watcher once more. */
  return !nomad_has(release->server, NOMAD_FIRST_CHECKPOINT) ||
         advance(release, SIM_CLAIM_READY_TO_FREE, error);
}

static gboolean carry_out(Release *release, GError **error) {
  if (nomad_has(release->server, NOMAD_FIRST_CHECKPOINT) &&
      !advance(release, release->claim.state, error))
    return FALSE;
  if (release->claim.state < SIM_CLAIM_NODE_DETACHED && !detach_from_node(release, error))
    return FALSE;
  if (release->claim.state == SIM_CLAIM_NODE_DETACHED && !detach_from_controller(release, error))
    return FALSE;
  return advance(release, SIM_CLAIM_READY_TO_FREE, error);
}

gboolean nomad_unpublish(NomadVolume *volume, NomadClaim claim, NomadCheckpointFunc checkpoint,
                         GError **error) {
  Release release = {volume->server, volume, claim, checkpoint, nomad_users_moment(volume)};
  return carry_out(&release, error);
}

void nomad_unpublish_past_claims(NomadVolume *volume, NomadCheckpointFunc checkpoint) {
  NomadServer *server = volume->server;
  g_autoptr(GArray) claims = nomad_claims_list_past(volume);
  guint first = claims->len > 1 ? sim_choose(server->sched, claims->len) : 0;
  for (guint i = 0; i < claims->len && nomad_work(server->sched, NOMAD_HOP); i++) {
    NomadClaim claim = g_array_index(claims, NomadClaim, (first + i) % claims->len);
    g_autoptr(GError) error = NULL;
    if (!nomad_unpublish(volume, claim, checkpoint, &error) && !sim_cancelled(server->sched))
      sim_world_note(server->world, claim.node->sim, volume->sim,
                     "the server cannot release the claim of %s: %s", claim.alloc->sim->name,
                     error->message);
  }
}

static gboolean serve_release(gpointer data, GError **error) {
  const ReleaseArgs *args = data;
  NomadVolume *volume = nomad_server_volume(args->alloc->node->server, args->volume);
  if (volume == NULL)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "no such volume");
  NomadClaim claim = {.alloc = args->alloc,
                      .node = args->alloc->node,
                      .read_only = args->read_only,
                      .state = SIM_CLAIM_UNPUBLISHING};
  return nomad_unpublish(volume, claim, nomad_commit_checkpoint, error);
}

gboolean nomad_server_release(NomadServer *server, NomadAlloc *alloc, SimVolume *volume,
                              gboolean read_only, GError **error) {
  ReleaseArgs args = {alloc, volume, read_only};
  return nomad_server_serve(server, alloc->node->sim, serve_release, &args, sizeof args, error);
}

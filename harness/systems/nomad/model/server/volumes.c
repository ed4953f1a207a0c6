#include "systems/nomad/model/server/volumes.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/commit.h"
#include "systems/nomad/model/server/controller.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/registration.h"
#include "systems/nomad/model/server/scheduler.h"
#include "systems/nomad/model/server/unpublish.h"
#include "systems/nomad/model/server/watcher.h"
#include "world/crash.h"

typedef struct {
  NomadServer *server;
  const SimStep *step;
} CommandArgs;

static void store(NomadVolume *volume, const NomadRegistration *registration) {
  NomadServer *server = volume->server;
  if (!volume->registered)
    volume->created_at = sim_now(server->sched);
  volume->registered = TRUE;
  volume->info = *registration;
  if (registration->secrets.len > 0 && nomad_has(server, NOMAD_EVENT_SUBSCRIBER) &&
      !nomad_has(server, NOMAD_KEEP_SECRETS)) {
    sim_world_note(server->world, NULL, volume->sim,
                   "the event stream redacts the stored volume, which erases its secrets");
    volume->info.secrets = (SimMap){0};
  }
  if (!nomad_has(server, NOMAD_REQUEST_MODES))
    volume->modes = nomad_registration_modes(registration);
  g_autofree char *capacity = sim_size_format(registration->capacity);
  sim_volume_set_fact(volume->sim, "capacity", capacity);
}

void nomad_volumes_load(NomadServer *server, const SimVolumeSpec *spec) {
  NomadRegistration registration = nomad_registration_of(spec);
  store(&server->volumes.items[spec->index], &registration);
}

static gboolean commit(NomadVolume *volume, const NomadRegistration *registration, GError **error) {
  if (!nomad_work(volume->server->sched, NOMAD_COMMIT))
    return nomad_fail_cancelled(error);
  if (nomad_volume_is_claimed(volume) && !nomad_has(volume->server, NOMAD_EXPAND))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume cannot be updated while in use");
  if (volume->lacks_provider)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume identity cannot be updated: %s",
                      volume->sim->spec->id);
  store(volume, registration);
  nomad_watcher_written(volume);
  if (nomad_has(volume->server, NOMAD_VOLUME_UNBLOCKS))
    nomad_scheduler_unblock(volume->server);
  return TRUE;
}

/* Readers come first. A failure on one node does not spare the others. */
static gboolean expand_on_nodes(NomadVolume *volume, guint64 capacity, GError **error) {
  g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(NomadClaim));
  guint n_readers = 0;
  SIM_EACH_LINK (NomadHolder, holder, volume->holders)
    if (holder->live.alloc != NULL)
      g_array_insert_val(claims, holder->live.read_only ? n_readers++ : claims->len, holder->live);

  NomadVolumeRef ref = nomad_volume_ref(volume);
  gboolean succeeded = TRUE;
  for (guint i = 0; i < claims->len; i++) {
    const NomadClaim *claim = &g_array_index(claims, NomadClaim, i);
    NomadUsage usage = {.modes = claim->modes, .read_only = claim->read_only};
    succeeded &= claim->node->calls->expand(claim->node->client, &ref, claim->alloc->sim, &usage,
                                            capacity, succeeded ? error : NULL);
  }
  return succeeded;
}

static gboolean resize(NomadVolume *volume, NomadRegistration *next, guint64 capacity,
                       GError **error) {
  NomadServer *server = volume->server;
  gboolean grows = capacity != next->requested_capacity && capacity > next->capacity;
  next->requested_capacity = capacity;
  if (!grows)
    return TRUE;
  if (!nomad_has(server, NOMAD_EXPAND))
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "the update was not compatible with existing capacity");
  if (!nomad_controller_offers(server, SIM_CALL_CONTROLLER_EXPAND))
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "expand is not implemented by this controller plugin");
  SimRequest request = {.call = SIM_CALL_CONTROLLER_EXPAND,
                        .volume_id = next->external_id,
                        .required_bytes = capacity,
                        .capability = nomad_registration_capability(server, next, volume->modes),
                        .secrets = next->secrets};
  SimResponse response = {0};
  if (!nomad_controller_call(server, &request, &response, error))
    return FALSE;
  next->capacity = response.capacity;
  return !response.node_expansion_required || expand_on_nodes(volume, capacity, error);
}

/* Works out what a registered volume becomes, and expands it. On an error none of that is kept. */
static gboolean update(NomadVolume *volume, const SimVolumeSpec *spec, NomadRegistration *next,
                       GError **error) {
  NomadServer *server = volume->server;
  *next = volume->info;
  if (!g_str_equal(spec->external_id, volume->sim->declared->external_id))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume external ID cannot be updated");
  if (!nomad_has(server, NOMAD_MERGE_UPDATE)) {
    *next = nomad_registration_of(spec);
    next->external_id = volume->info.external_id;
    return TRUE;
  }
  if (!g_str_equal(spec->name, next->name))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume name cannot be updated");
  if (!g_queue_is_empty(&volume->holders) && volume->modes.access != SIM_ACCESS_NONE &&
      (spec->access_modes & 1U << volume->modes.access) == 0)
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "the update was not compatible with existing capability in use");
  if (!nomad_registration_update_options(next, spec, nomad_volume_is_claimed(volume), error))
    return FALSE;
  next->access_modes = spec->access_modes;
  next->secrets = spec->secrets;
  if (spec->context.len > 0 || !nomad_has(server, NOMAD_KEEP_CONTEXT)) {
    if (spec->context.len == 0 && next->context.len > 0)
      sim_world_note(server->world, NULL, volume->sim,
                     "the update gives no context, which erases the volume's");
    next->context = spec->context;
  }
  return resize(volume, next, spec->capacity, error);
}

static gboolean require_controller(const NomadServer *server, GError **error) {
  NomadHealth health = nomad_plugin_record_health(server, SIM_PART_CONTROLLER);
  return health == NOMAD_PLUGIN_HEALTHY ||
         (health != NOMAD_PLUGIN_ABSENT && !nomad_has(server, NOMAD_CONTROLLER_CHECK)) ||
         nomad_fail(error, NOMAD_ERROR_FAILED,
                    "no healthy controllers for CSI plugin: " SIM_PLUGIN_NAME);
}

gboolean nomad_volumes_check_confirmation(const NomadServer *server, GError **error) {
  return !server->world->plugin.lists_confirmed || !nomad_has(server, NOMAD_REQUEST_MODES) ||
         nomad_fail(error, NOMAD_ERROR_FAILED,
                    "volume capability validation failed: no confirmed capability matches the "
                    "block device that was asked for");
}

static gboolean register_volume(NomadVolume *volume, const SimVolumeSpec *spec, GError **error) {
  NomadRegistration next = nomad_registration_of(spec);
  if (!require_controller(volume->server, error) ||
      (volume->registered && !update(volume, spec, &next, error)))
    return FALSE;
  SimRequest request = {.call = SIM_CALL_VALIDATE_CAPABILITIES,
                        .volume_id = next.external_id,
                        .capability = nomad_registration_capability(
                            volume->server, &next, nomad_registration_modes(&next)),
                        .volume_context = next.context,
                        .parameters = next.parameters,
                        .secrets = next.secrets};
  return nomad_controller_call(volume->server, &request, NULL, error) &&
         nomad_volumes_check_confirmation(volume->server, error) && commit(volume, &next, error);
}

static gboolean create_volume(NomadVolume *volume, const SimVolumeSpec *spec, GError **error) {
  NomadRegistration next = nomad_registration_of(spec);
  if (!require_controller(volume->server, error))
    return FALSE;
  if (!nomad_controller_offers(volume->server, SIM_CALL_CREATE_VOLUME))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "plugin does not support creating volumes");
  if (volume->registered)
    return update(volume, spec, &next, error) && commit(volume, &next, error);

  SimRequest request = {.call = SIM_CALL_CREATE_VOLUME,
                        .name = spec->name,
                        .capability = nomad_registration_capability(
                            volume->server, &next, nomad_registration_modes(&next)),
                        .required_bytes = spec->capacity,
                        .parameters = next.parameters,
                        .secrets = spec->secrets};
  SimResponse response = {0};
  if (!nomad_controller_call(volume->server, &request, &response, error))
    return FALSE;
  next.external_id = response.volume_id;
  next.capacity = response.capacity;
  next.context = response.context;
  return commit(volume, &next, error);
}

static gboolean has_running_claimant(const NomadVolume *volume) {
  SIM_EACH_LINK (NomadHolder, holder, volume->holders)
    if (holder->live.alloc != NULL && !nomad_alloc_is_terminal(holder->live.alloc))
      return TRUE;
  return FALSE;
}

static gboolean deregister_volume(NomadVolume *volume, gboolean force, GError **error) {
  if (!nomad_work(volume->server->sched, NOMAD_COMMIT))
    return nomad_fail_cancelled(error);
  if (force ? has_running_claimant(volume) : nomad_volume_is_claimed(volume))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume in use: %s", volume->sim->spec->id);
  nomad_claims_free_all(volume);
  volume->registered = volume->lacks_provider = FALSE;
  volume->modes = (NomadModes){0};
  sim_volume_set_fact(volume->sim, "capacity", NULL);
  nomad_watcher_written(volume);
  return TRUE;
}

/* Claims are looked at only afterwards, when the data is gone. */
static gboolean delete_volume(NomadVolume *volume, GError **error) {
  /* The HTTP server recovers from the panic, so the agent lives on. */
  if (!nomad_has(volume->server, NOMAD_DELETE_CHECK) &&
      !nomad_plugin_record_exists(volume->server)) {
    sim_world_report_crash(volume->server->world, NULL, NULL,
                           "the server panicked in a request: the volume has no plugin");
    return nomad_fail(error, NOMAD_ERROR_FAILED, "the server went away before it answered");
  }
  SimRequest request = {.call = SIM_CALL_DELETE_VOLUME,
                        .volume_id = volume->info.external_id,
                        .secrets = volume->info.secrets};
  return nomad_controller_call(volume->server, &request, NULL, error) &&
         deregister_volume(volume, FALSE, error);
}

static gboolean serve_command(gpointer data, GError **error) {
  const CommandArgs *args = data;
  const SimStep *step = args->step;
  const SimVolumeSpec *spec = step->submitted != NULL ? step->submitted : step->select.volume;
  NomadVolume *volume = &args->server->volumes.items[spec->index];
  if (step->verb == SIM_VERB_CREATE)
    return create_volume(volume, spec, error);
  if (step->submitted != NULL)
    return register_volume(volume, spec, error);

  if (!volume->registered)
    return step->verb == SIM_VERB_DETACH ? nomad_fail(error, NOMAD_ERROR_FAILED, "no such volume")
                                         : nomad_fail_no_volume(error, volume->sim);
  if (step->verb == SIM_VERB_DEREGISTER)
    return deregister_volume(volume, step->force, error);
  if (step->verb == SIM_VERB_DELETE)
    return delete_volume(volume, error);
  NomadClaim claim = {.node = nomad_server_node(args->server, step->select.node),
                      .state = SIM_CLAIM_TAKEN};
  return nomad_unpublish(volume, claim, nomad_commit_checkpoint, error);
}

gboolean nomad_volumes_command(NomadServer *server, const SimStep *step, GError **error) {
  CommandArgs args = {server, step};
  return nomad_rpc(server->sched, NULL, server->leader, serve_command, &args, sizeof args, error);
}

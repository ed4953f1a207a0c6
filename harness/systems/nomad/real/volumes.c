#include "systems/nomad/real/volumes.h"

#include "base/error.h"
#include "systems/nomad/keys.h"
#include "systems/nomad/real/api.h"
#include "world/volume.h"

static char *volume_path(const SimVolumeSpec *volume, const char *command) {
  return nomad_real_api_path("/v1/volume/csi", volume->id, command, volume->namespace);
}

/* Nomad refuses a volume unless the plugin confirms every one. */
static void add_capabilities(JsonObject *volume, const SimWorld *world, guint access_modes) {
  guint last_type = world->lacks_block ? SIM_ATTACH_FILE_SYSTEM : SIM_ATTACH_BLOCK_DEVICE;
  for (guint access = SIM_ACCESS_NONE + 1; access < SIM_N_ACCESS_MODES; access++) {
    if ((access_modes & ~world->lacks_modes & 1U << access) == 0)
      continue;
    for (guint type = SIM_ATTACH_FILE_SYSTEM; type <= last_type; type++) {
      JsonObject *capability = sim_json_append(volume, "RequestedCapabilities");
      json_object_set_string_member(capability, "AccessMode",
                                    sim_name_of(&sim_access_mode_names, access));
      json_object_set_string_member(capability, "AttachmentMode",
                                    sim_name_of(&sim_attachment_mode_names, type));
    }
  }
}

static void add_options(JsonObject *volume, const NomadVolumeKeys *keys) {
  sim_json_set_map(volume, "Parameters", keys->parameters);
  /* Left out, it would count as a change, which a volume in use refuses. */
  JsonObject *options = sim_json_add(volume, "MountOptions");
  if (keys->fs_type != NULL)
    json_object_set_string_member(options, "FSType", keys->fs_type);
  if (keys->mount_flags.len > 0)
    sim_json_set_strings(options, "MountFlags", keys->mount_flags);
  if (keys->topology.len == 0)
    return;
  JsonObject *request = sim_json_add(volume, "RequestedTopologies");
  SIM_EACH (segments, keys->topology)
    sim_json_set_map(sim_json_append(request, "Required"), "Segments", *segments);
}

/* Older releases take a missing maximum for zero, and refuse to create or update the volume. */
static gboolean needs_capacity_limit(const NomadRealCluster *cluster) {
  SIM_EACH (client, cluster->clients)
    if (sim_range_contains("<1.6.3", &client->binary->version))
      return TRUE;
  return FALSE;
}

/* Without an `external_id` Nomad is asked to create the volume. */
static gboolean submit(NomadRealCluster *cluster, const SimVolumeSpec *spec,
                       const char *external_id, GError **error) {
  g_autoptr(JsonObject) request = json_object_new();
  JsonObject *volume = sim_json_append(request, "Volumes");
  json_object_set_string_member(volume, "ID", spec->id);
  json_object_set_string_member(volume, "Namespace", spec->namespace);
  json_object_set_string_member(volume, "Name", spec->name);
  json_object_set_string_member(volume, "PluginID", SIM_PLUGIN_NAME);
  json_object_set_int_member(volume, "RequestedCapacityMin", (gint64)spec->capacity);
  add_capabilities(volume, cluster->world, spec->access_modes);
  sim_json_set_map(volume, "Context", spec->context);
  sim_json_set_map(volume, "Secrets", spec->secrets);
  add_options(volume, nomad_volume_keys(spec));
  if (external_id != NULL) {
    json_object_set_string_member(volume, "ExternalID", external_id);
    json_object_set_int_member(volume, "Capacity", (gint64)spec->capacity);
  }
  if (needs_capacity_limit(cluster))
    json_object_set_int_member(volume, "RequestedCapacityMax", (gint64)spec->capacity);

  g_autofree char *path = volume_path(spec, external_id == NULL ? "create" : NULL);
  return nomad_real_api_send(cluster, "PUT", path, request, error);
}

gboolean nomad_real_submit_volume(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  const SimVolumeSpec *spec = step->submitted;
  if (step->verb == SIM_VERB_CREATE)
    return submit(cluster, spec, NULL, error);

  /* An operator resubmits the external ID that the plugin gave, unless the step names another. */
  const SimVolume *volume = sim_world_find_volume(cluster->world, spec->namespace, spec->id);
  gboolean as_declared = g_str_equal(spec->external_id, volume->declared->external_id);
  return submit(cluster, spec, as_declared ? volume->actual->external_id : spec->external_id,
                error);
}

static gboolean send_delete(NomadRealCluster *cluster, const SimStep *step, const char *command,
                            const char *query, GError **error) {
  g_autofree char *volume = volume_path(step->select.volume, command);
  g_autofree char *path = g_strconcat(volume, query, NULL);
  return nomad_real_api_send(cluster, "DELETE", path, NULL, error);
}

gboolean nomad_real_detach_volume(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  g_autofree char *query =
      g_strconcat("&node=", nomad_real_client(cluster, step->select.node)->id, NULL);
  return send_delete(cluster, step, "detach", query, error);
}

gboolean nomad_real_deregister_volume(NomadRealCluster *cluster, const SimStep *step,
                                      GError **error) {
  return send_delete(cluster, step, NULL, step->force ? "&force=true" : "", error);
}

gboolean nomad_real_delete_volume(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  return send_delete(cluster, step, "delete", "", error);
}

static gboolean make_namespace(NomadRealCluster *cluster, GHashTable *made, const char *name,
                               GError **error) {
  if (g_str_equal(name, "default") || !g_hash_table_add(made, (gpointer)name))
    return TRUE;
  g_autoptr(JsonObject) request = json_object_new();
  json_object_set_string_member(request, "Name", name);
  return nomad_real_api_send(cluster, "PUT", "/v1/namespace", request, error);
}

gboolean nomad_real_declare_volumes(NomadRealCluster *cluster, GError **error) {
  g_autoptr(GHashTable) made = g_hash_table_new(g_str_hash, g_str_equal);
  SIM_EACH (job, cluster->world->jobs)
    if (!make_namespace(cluster, made, job->spec->namespace, error))
      return FALSE;

  SIM_EACH (volume, cluster->world->volumes) {
    const SimVolumeSpec *spec = volume->spec;
    if (!make_namespace(cluster, made, spec->namespace, error) ||
        (spec->initial && !submit(cluster, spec, spec->external_id, error))) {
      g_prefix_error(error, "Nomad refuses volume %s: ", spec->ref);
      return FALSE;
    }
  }
  return TRUE;
}

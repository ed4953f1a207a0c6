#include "systems/nomad/model/server/registration.h"

NomadRegistration nomad_registration_of(const SimVolumeSpec *spec) {
  const NomadVolumeKeys *keys = nomad_volume_keys(spec);
  return (NomadRegistration){
      .name = spec->name,
      .external_id = spec->external_id,
      .access_modes = spec->access_modes,
      .requested_capacity = spec->capacity,
      .capacity = spec->capacity,
      .context = spec->context,
      .secrets = spec->secrets,
      .mount_options = {keys->fs_type, keys->mount_flags},
      .parameters = keys->parameters,
      .topology = keys->topology,
  };
}

NomadModes nomad_registration_modes(const NomadRegistration *registration) {
  return (NomadModes){(SimAccessMode)g_bit_nth_lsf(registration->access_modes, SIM_ACCESS_NONE),
                      SIM_ATTACH_FILE_SYSTEM};
}

SimCapability nomad_registration_capability(const NomadServer *server,
                                            const NomadRegistration *registration,
                                            NomadModes modes) {
  SimCapability capability = {.access_mode = modes.access, .attachment_mode = modes.attachment};
  if (modes.attachment == SIM_ATTACH_FILE_SYSTEM && nomad_has(server, NOMAD_CTL_MOUNT_OPTIONS)) {
    capability.fs_type = registration->mount_options.fs_type;
    capability.mount_flags = registration->mount_options.flags;
  }
  return capability;
}

static gboolean has_flags(SimStrings flags, SimStrings wanted) {
  SIM_EACH (flag, wanted) {
    gboolean found = FALSE;
    SIM_EACH (other, flags)
      found |= g_str_equal(*flag, *other);
    if (!found)
      return FALSE;
  }
  return TRUE;
}

/* The order of flags makes no difference. */
static gboolean same_options(NomadMountOptions a, NomadMountOptions b) {
  return g_strcmp0(a.fs_type, b.fs_type) == 0 && has_flags(a.flags, b.flags) &&
         has_flags(b.flags, a.flags);
}

static gboolean same_topology(NomadTopology a, NomadTopology b) {
  for (guint i = 0; i < a.len && a.len == b.len; i++)
    if (!sim_maps_equal(a.items[i], b.items[i]))
      return FALSE;
  return a.len == b.len;
}

gboolean nomad_registration_update_options(NomadRegistration *registration,
                                           const SimVolumeSpec *spec, gboolean in_use,
                                           GError **error) {
  NomadRegistration asked = nomad_registration_of(spec);
  if (registration->topology.len > 0 && !same_topology(registration->topology, asked.topology))
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "the update was not compatible with existing topology");
  if (in_use && !same_options(registration->mount_options, asked.mount_options))
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "can not update mount options while volume is in use");
  if (asked.parameters.len > 0 && !sim_maps_equal(registration->parameters, asked.parameters))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume parameters cannot be updated");
  if (!in_use)
    registration->mount_options = asked.mount_options;
  return TRUE;
}

gboolean nomad_registration_reaches(const NomadRegistration *registration, const NomadNode *node) {
  if (registration->topology.len == 0 || !nomad_has(node->server, NOMAD_TOPOLOGY))
    return TRUE;
  SimMap place = node->sim->spec->topology;
  SIM_EACH (wanted, registration->topology)
    if (sim_map_includes(place, *wanted) &&
        (place.len == wanted->len || nomad_has(node->server, NOMAD_TOPOLOGY_SUBSET)))
      return TRUE;
  return FALSE;
}

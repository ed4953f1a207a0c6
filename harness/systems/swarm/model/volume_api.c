#include "systems/swarm/model/volume_api.h"

#include "base/error.h"
#include "systems/swarm/switches.h"
#include "world/node.h"

gboolean swarm_volume_create(SwarmStore *store, const SimVolumeSpec *spec, GError **error) {
  SwarmVolume *volume = swarm_store_add_volume(store, spec, error);
  if (volume == NULL)
    return FALSE;
  swarm_store_update_volume(store, volume);
  return TRUE;
}

static SwarmVolume *look_up(const SwarmStore *store, const SimVolumeSpec *spec, GError **error) {
  SwarmVolume *volume = store->volumes.items[spec->index];
  if (volume == NULL)
    sim_fail(error, SIM_ERROR_REFUSED, "volume %s not found", spec->id);
  return volume;
}

static gboolean same_topology(const SwarmVolumeKeys *a, const SwarmVolumeKeys *b,
                              SimSwitches switches) {
  /* Compared by address, no requirement is ever the same as the one in a request. */
  if (!sim_switch_is_on(switches, SWARM_TOPOLOGY_BY_VALUE))
    return a->topology.len == 0 && b->topology.len == 0;
  if (a->topology.len != b->topology.len)
    return FALSE;
  for (guint i = 0; i < a->topology.len; i++)
    if (!sim_maps_equal(a->topology.items[i], b->topology.items[i]))
      return FALSE;
  return TRUE;
}

/* The first key that differs although it must not, or NULL. */
static const char *find_fixed_change(const SimVolumeSpec *have, const SimVolumeSpec *want,
                                     SimSwitches switches) {
  const struct {
    const char *key;
    gboolean same;
  } keys[] = {
      {"name", g_str_equal(have->name, want->name)},
      {"external_id", g_str_equal(have->external_id, want->external_id)},
      {"group", g_strcmp0(have->group, want->group) == 0},
      {"topology", same_topology(swarm_volume_keys(have), swarm_volume_keys(want), switches)},
      {"context", !want->context.given || sim_maps_equal(have->context, want->context)},
      {"scope", swarm_volume_keys(have)->scope == swarm_volume_keys(want)->scope},
      {"sharing", swarm_volume_keys(have)->sharing == swarm_volume_keys(want)->sharing},
      {"secrets", sim_maps_equal(have->secrets, want->secrets)},
      {"capacity", have->capacity == want->capacity},
  };
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    if (!keys[i].same)
      return keys[i].key;
  return NULL;
}

gboolean swarm_volume_update(SwarmStore *store, SimSwitches switches,
                             const SimVolumeSpec *submitted, GError **error) {
  SwarmVolume *volume = look_up(store, submitted, error);
  if (volume == NULL)
    return FALSE;
  const char *key = find_fixed_change(volume->spec, submitted, switches);
  if (key != NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "the %s of volume %s cannot be updated", key,
                    submitted->id);
  volume->availability = swarm_volume_keys(submitted)->availability;
  swarm_store_update_volume(store, volume);
  return TRUE;
}

gboolean swarm_volume_remove(SwarmStore *store, const SimVolumeSpec *spec, gboolean force,
                             GError **error) {
  SwarmVolume *volume = look_up(store, spec, error);
  if (volume == NULL)
    return FALSE;
  if (force) {
    sim_world_note(store->world, NULL, volume->sim, "the record is dropped with no CSI call");
    swarm_store_delete_volume(store, volume);
    return TRUE;
  }

  const SwarmPublish *publish = g_queue_peek_head(&volume->publishes);
  if (publish != NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "FailedPrecondition: volume is still in use on %s",
                    publish->node->sim->name);
  volume->pending_delete = TRUE;
  swarm_store_update_volume(store, volume);
  return TRUE;
}

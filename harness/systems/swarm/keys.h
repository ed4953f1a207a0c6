/* What the keys that only Swarm has say of a volume. */
#pragma once

#include "scenario/dialect.h"

typedef enum {
  SWARM_SCOPE_SINGLE,
  SWARM_SCOPE_MULTI,
} SwarmScope;

typedef enum {
  SWARM_SHARING_NONE,
  SWARM_SHARING_READONLY,
  SWARM_SHARING_ONEWRITER,
  SWARM_SHARING_ALL,
} SwarmSharing;

typedef enum {
  SWARM_AVAILABILITY_ACTIVE,
  SWARM_AVAILABILITY_PAUSE,
  SWARM_AVAILABILITY_DRAIN,
} SwarmAvailability;

extern const SimNames swarm_scope_names, swarm_sharing_names, swarm_availability_names;

typedef struct {
  SwarmScope scope;
  SwarmSharing sharing;
  SwarmAvailability availability;
  SIM_LIST(SimMap) topology;
} SwarmVolumeKeys;

extern const SimOwnKeys swarm_own_volume_keys;

static inline const SwarmVolumeKeys *swarm_volume_keys(const SimVolumeSpec *volume) {
  return volume->own;
}

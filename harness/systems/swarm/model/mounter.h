/* An agent's CSI worker: it stages, publishes and takes down the volumes that it is sent, one at a
 * time. What it remembers of them is in memory only. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* Relative to the node's root. A volume has one path in each, whatever number of tasks use it. */
#define SWARM_STAGED_DIR "staged"
#define SWARM_PUBLISHED_DIR "published"

typedef struct SwarmMounter SwarmMounter;

typedef struct {
  void (*published)(gpointer data, SwarmVolume *volume);
  void (*unpublished)(gpointer data, SwarmVolume *volume);
  gpointer data;
} SwarmMountListener;

SwarmMounter *swarm_mounter_new(SwarmHost *host, SwarmMountListener listener);
void swarm_mounter_free(SwarmMounter *mounter);

/* Each takes the place of whatever was asked for the volume before. */
void swarm_mounter_add(SwarmMounter *mounter, SwarmVolume *volume, SimMap publish_context);
void swarm_mounter_remove(SwarmMounter *mounter, SwarmVolume *volume);

/* Where a task finds the volume, relative to the node's root, or NULL if it is not ready. */
const char *swarm_mounter_target(const SwarmMounter *mounter, const SwarmVolume *volume);

/* The state in which a scenario starts. The runner lays out the disk; a model loads the rest. */
#pragma once

#include "scenario/step.h"

typedef struct {
  const SimNodeSpec *node;
  SimStrings dirs;
  SimMap files;
  SimMountEntries mounts;
  SimMap binds; /* A target to the path that is bound on it, whatever shows there. */
  SIM_LIST(const SimVolumeSpec *) attached;
  gboolean drained;
  gboolean plugin_healthy;
} SimFixtureNode;

typedef enum {
  SIM_FIXTURE_ALLOC_GONE,
  SIM_FIXTURE_ALLOC_RUNNING,
  SIM_FIXTURE_ALLOC_STOPPED,
} SimFixtureAlloc;

typedef struct {
  /* The job that made the claim, as if it had been run: its node, and for each of its claims, in
   * the fixture's order, a mount with that access mode that is read-only for `mode: read`. */
  const SimRunSpec *run;
  guint mount; /* The index of this claim's. */
  SimClaimState state;
  SimFixtureAlloc alloc;
} SimFixtureClaim;

typedef struct {
  const SimVolumeSpec *volume;
  SimAccessMode access_mode; /* Its current mode, or SIM_ACCESS_NONE. */
  SIM_LIST(SimFixtureClaim) claims;
} SimFixtureVolume;

/* All zero in a scenario without one. */
typedef struct {
  const char *file; /* Where it was read from. */
  SIM_LIST(SimFixtureNode) nodes;
  SIM_LIST(SimFixtureVolume) volumes;
} SimFixture;

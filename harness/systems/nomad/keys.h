/* What the keys that only Nomad has say of a run or a volume. */
#pragma once

#include "scenario/dialect.h"
#include "scenario/step.h"

/* What becomes of an allocation whose node is out of reach. All zero gives it up, and lets it run.
 */
typedef struct {
  SimDuration lost_after; /* The server keeps it for that long, as unknown. */
  SimDuration stop_after; /* The client stops it. */
  SimMaybe replace;       /* With SIM_NO the server places no other while it is unknown. */
} NomadDisconnect;

typedef struct {
  guint restarts; /* How often a task that fails is started again in its allocation. */
  NomadDisconnect disconnect;
  gboolean canary; /* An update starts the new allocation before it stops the old. */
} NomadRunKeys;

typedef SIM_LIST(SimMap) NomadTopology;

typedef struct {
  const char *fs_type;
  SimStrings mount_flags;
  SimMap parameters;
  NomadTopology topology;
} NomadVolumeKeys;

/* How long a task waits before it is started again. */
#define NOMAD_RESTART_DELAY SIM_SECOND

extern const SimOwnKeys nomad_own_run_keys, nomad_own_volume_keys;

const NomadRunKeys *nomad_run_keys(const SimRunSpec *run);
const NomadVolumeKeys *nomad_volume_keys(const SimVolumeSpec *volume);

/* Refuses a setting that a server with those switches lacks, which a binary would drop unseen. */
gboolean nomad_check_disconnect(const SimRunSpec *run, SimSwitches switches, GError **error);

/* "service", "batch" or "system" */
const char *nomad_job_type(const SimRunSpec *run);

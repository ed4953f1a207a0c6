#include "systems/mesos/keys.h"

#include "scenario/types/values.h"

#define VOLUME(field) offsetof(MesosVolumeKeys, field)

const SimNames mesos_disk_type_names = SIM_NAMES(NULL, "mount", "block", "raw");

static const SimNames disk_names =
    SIM_NAMES([MESOS_DISK_MOUNT] = "mount", [MESOS_DISK_BLOCK] = "block");
static const SimType disk = {SIM_WORD_TYPE("a kind of disk", &disk_names)};

static const SimKey volume_keys[] = {
    {"profile", &sim_type_name, VOLUME(profile), "Its disk profile.", "default"},
    {"disk", &disk, VOLUME(disk), "What the disk is offered as.", "mount"},
    {0},
};

const SimOwnKeys mesos_own_volume_keys = {volume_keys, sizeof(MesosVolumeKeys)};

static const SimKey initial_volume_keys[] = {
    {"preprovisioned", &sim_type_boolean, VOLUME(preprovisioned),
     "It starts as a RAW disk that the system did not create.", "false"},
    {0},
};

const SimOwnKeys mesos_own_initial_volume_keys = {initial_volume_keys, sizeof(MesosVolumeKeys)};

static const SimKey run_keys[] = {
    {"persistent", &sim_type_boolean, offsetof(MesosRunKeys, persistent),
     "Make a persistent volume on the disk.", "false"},
    {0},
};

const SimOwnKeys mesos_own_run_keys = {run_keys, sizeof(MesosRunKeys)};

gboolean mesos_is_block_device(const SimVolumeSpec *volume) {
  return mesos_volume_keys(volume)->disk == MESOS_DISK_BLOCK;
}

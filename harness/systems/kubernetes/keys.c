#include "systems/kubernetes/keys.h"

#include "scenario/types/values.h"

static const SimNames access_mode_names =
    SIM_NAMES([SIM_ACCESS_SINGLE_NODE_WRITER] = "single-node-writer",
              [SIM_ACCESS_MULTI_NODE_READER_ONLY] = "multi-node-reader-only",
              [SIM_ACCESS_MULTI_NODE_MULTI_WRITER] = "multi-node-multi-writer");

static const SimType access_mode = {
    SIM_WORD_TYPE("an access mode of a PersistentVolume", &access_mode_names)};

static const SimKey volume_keys[] = {
    {"access_mode", &access_mode, offsetof(KubeVolumeKeys, access_mode),
     "ReadWriteOnce, ReadOnlyMany or ReadWriteMany, by its name in CSI.", "single-node-writer"},
    {0},
};

const SimOwnKeys kube_own_volume_keys = {volume_keys, sizeof(KubeVolumeKeys)};

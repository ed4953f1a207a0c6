/* What the keys that only Kubernetes has say of a volume. */
#pragma once

#include "scenario/dialect.h"

typedef struct {
  SimAccessMode access_mode; /* One of the three that a PersistentVolume can have. */
} KubeVolumeKeys;

extern const SimOwnKeys kube_own_volume_keys;

static inline const KubeVolumeKeys *kube_volume_keys(const SimVolumeSpec *volume) {
  return volume->own;
}

/* An agent's calls to its plugin. */
#pragma once

#include "systems/mesos/model/host.h"

#define MESOS_CALL_TIMEOUT (60 * SIM_SECOND)

/* Waits until the plugin runs, then makes the call. CreateVolume and DeleteVolume are retried while
 * they may be. Any other code than OK is a failure. `out` may be NULL. */
gboolean mesos_call(MesosHost *host, const SimRequest *request, SimResponse *out, GError **error);

/* The longest wait before retry `n`, counted from 0. */
SimDuration mesos_retry_limit(guint n);

/* Mesos takes both from a disk's profile. The map lives as long as `storage`. */
SimCapability mesos_capability(SimAttachmentMode mode);
SimMap mesos_parameters(const char *profile, SimPair *storage);

static inline SimAttachmentMode mesos_attachment_mode(MesosDiskType type) {
  return type == MESOS_DISK_BLOCK ? SIM_ATTACH_BLOCK_DEVICE : SIM_ATTACH_FILE_SYSTEM;
}

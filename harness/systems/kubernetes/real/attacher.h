/* In place of external-attacher: turns VolumeAttachments into ControllerPublishVolume and
 * ControllerUnpublishVolume calls, with that sidecar's default timeout and back-off. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

KubeAttacher *kube_attacher_new(void);

/* The cluster's background must have been cancelled. */
void kube_attacher_free(KubeAttacher *attacher);

/* A KubeChangeFunc. */
void kube_on_attachment_change(KubeCluster *cluster, JsonObject *before, JsonObject *after);

gboolean kube_is_attached(JsonObject *attachment);

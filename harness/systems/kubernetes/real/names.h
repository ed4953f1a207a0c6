/* What Kubernetes calls the things that a scenario declares. */
#pragma once

#include "world/world.h"

/* Whether `name` is one that Kubernetes takes for any object, and short enough for a socket's path.
 * It has no "--", which is left for the names that are made here. */
gboolean kube_is_plain_name(const char *name);

/* Each is the scenario's own name where that is plain. They live as long as the world. */
const char *kube_namespace_name(SimWorld *world, const char *namespace);
const char *kube_job_name(SimWorld *world, const SimJobSpec *job);

/* Of the PersistentVolume, its claim and its secret. Outside the default namespace it is
 * "NAMESPACE--ID". */
const char *kube_volume_name(SimWorld *world, const SimVolumeSpec *volume);

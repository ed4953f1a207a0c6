/* The programs in a folder of Kubernetes binaries. */
#pragma once

#include "base/version.h"

/* For the environment of each. Some releases look for credentials on AWS as they start. */
#define KUBE_NO_CLOUD_LOOKUPS "AWS_EC2_METADATA_DISABLED=true"

/* Returns a new path. An etcd or kubectl that the folder lacks is looked for in PATH. */
char *kube_program_path(const char *folder, const char *name);

/* As for SimRealEngine. */
GStrv kube_list_programs(const char *folder);
gboolean kube_probe(const char *folder, SimVersion *out_version, GError **error);

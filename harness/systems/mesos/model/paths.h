/* Where Mesos keeps things, relative to the plugin's directory on a node. */
#pragma once

#include <glib.h>

/* That directory, as the plugin sees it. */
#define MESOS_PLUGIN_ROOT "/var/lib/mesos/csi/org.stagesim/local"

#define MESOS_VOLUMES_DIR "volumes"
#define MESOS_MOUNTS_DIR "mounts"
/* A real agent keeps these two elsewhere in its work directory. */
#define MESOS_PROVIDER_DIR "provider"
#define MESOS_CONTAINERS_DIR "containers"

#define MESOS_STATE_SUFFIX ".state"

/* Returns the ID that a file name encodes, or NULL for a bad escape. */
char *mesos_path_decode(const char *name);

/* Returns a new string of `dir`, a slash, the encoded `id`, and `suffix`. */
char *mesos_path(const char *dir, const char *id, const char *suffix);

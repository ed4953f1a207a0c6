/* The names and places by which Nomad, its configuration and the task driver know each other. */
#pragma once

#include "scenario/cluster.h"

#define NOMAD_REAL_TASK_DRIVER_NAME "stagesim"
#define NOMAD_REAL_DATACENTER "dc1"

/* Inside a task: the plugin's socket and root, and the start of the path of a job's Nth mount. */
#define NOMAD_REAL_SOCKET_DIR "/csi"
#define NOMAD_REAL_CONTROLLER_SOCKET_DIR "/controller"
#define NOMAD_REAL_PLUGIN_ROOT "/local/csi"
#define NOMAD_REAL_MOUNT_PREFIX "/volumes/"

/* Every sandbox has a loopback of its own, so these never clash. */
enum {
  NOMAD_REAL_SERVER_PORT = 4646,
  NOMAD_REAL_RPC_PORT = 4647,
  NOMAD_REAL_STATUS_DELAY_PORT = 4650,
  NOMAD_REAL_ABSENT_PEER_PORT = 4651, /* Nothing listens there. */
  NOMAD_REAL_FIRST_CLIENT_PORT = 4700,
};

/* Returns a new copy of a scenario's `name` if it can mean nothing but itself in HCL, an
 * interpolation, a URL or a file name. Any other becomes "KIND+INDEX", which no plain name is. */
char *nomad_real_name(const char *name, const char *kind, guint index);

/* The `type` of its csi_plugin block. */
const char *nomad_real_plugin_type(SimPluginPart part);

/* Serves a filesystem to the kernel, and takes commands for it from one process, its director.
 *
 * The mount holds FUSEFS_NODES_DIR/NAME for each local view, and FUSEFS_VOLUMES_DIR/LABEL@ID for
 * each other. Faults strike every process but the director, which asks about them beforehand with
 * FUSEFS_CHECK. The serving process must never touch the mount itself. */
#pragma once

#include <sys/types.h>

#include "fusefs/tree.h"

#define FUSEFS_NODES_DIR "nodes"
#define FUSEFS_VOLUMES_DIR "volumes"

typedef struct FusefsServer FusefsServer;

/* Takes both descriptors: /dev/fuse, already mounted, and a socket for channel.h. Returns NULL if
 * libfuse cannot start. */
FusefsServer *fusefs_server_new(int device, int channel, pid_t director, FusefsLimits limits);

/* Closes the device, so that every caller still waiting gets ECONNABORTED. */
void fusefs_server_free(FusefsServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FusefsServer, fusefs_server_free)

/* Serves until `until` can be read. */
void fusefs_server_run(FusefsServer *server, int until);

/* Where a client stages and publishes volumes. */
#pragma once

#include "systems/nomad/model/protocol.h"

/* One place, as the plugin and the client see it. */
typedef struct {
  char *for_plugin;    /* Absolute. */
  const char *on_host; /* Relative to the node's root; the tail of `for_plugin`. */
} NomadPath;

void nomad_path_clear(NomadPath *path);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NomadPath, nomad_path_clear)

/* "staging/NAMESPACE/ID/MODE", or without a namespace the legacy "staging/ID/MODE". `root` is the
 * plugin's view of the node's root. */
NomadPath nomad_staging_path(const char *root, const char *namespace, const char *id,
                             const NomadUsage *usage);

/* "per-alloc/ALLOC/ID/MODE" */
NomadPath nomad_target_path(const char *root, const char *alloc_id, const char *id,
                            const NomadUsage *usage);

/* Nomad's test for a mount point, which does not look at what is mounted. Returns 0 or an errno. */
int nomad_test_mount_point(SimRoot *root, const char *path, gboolean *out_mounted);

/* The modes and options with which a job asks for a volume. */
NomadUsage nomad_usage_of(const SimUse *use, NomadModes modes);

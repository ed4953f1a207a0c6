/* The volume manager: it turns a mount or an unmount into calls to one instance of the plugin.
 *
 * Each call is tried once, and nothing is rolled back. `deadline` is a time, or SIM_FOREVER. */
#pragma once

#include "systems/nomad/model/client/paths.h"

typedef struct NomadManager NomadManager;

/* `root` is the plugin's view of the node's root, and must outlive the manager. */
NomadManager *nomad_manager_new(SimPlugin *plugin, SimNode *node, SimSwitches switches,
                                const char *root);
void nomad_manager_free(NomadManager *manager);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NomadManager, nomad_manager_free)

/* Its instance is gone. Operations under way fail at their next call. */
void nomad_manager_close(NomadManager *manager);

/* Stages and publishes, skipping each where the path is a mount point already. Gives the target,
 * which lives as long as the world. */
gboolean nomad_manager_mount(NomadManager *manager, const NomadGrant *grant, const SimAlloc *alloc,
                             const NomadUsage *usage, const char **out_target, GError **error);

/* Counts a mount that is there already as if the manager had made it, and returns its target. */
const char *nomad_manager_adopt(NomadManager *manager, const NomadVolumeRef *ref,
                                const SimAlloc *alloc, const NomadUsage *usage);

/* Unpublishes, and unstages if the tracker knows of no other user. */
gboolean nomad_manager_unmount(NomadManager *manager, const NomadVolumeRef *ref,
                               const SimAlloc *alloc, const NomadUsage *usage, SimTime deadline,
                               GError **error);

gboolean nomad_manager_expand(NomadManager *manager, const NomadVolumeRef *ref,
                              const SimAlloc *alloc, const NomadUsage *usage, guint64 capacity,
                              SimTime deadline, GError **error);

/* What the checks of a node share. */
#pragma once

#include "diagnose/finding.h"
#include "diagnose/names.h"

typedef struct {
  SimArena *arena;
  const SimLayout *layout;
  const SimClusterRecords *records; /* NULL unless the system's own were given. */
  SimNodeMounts *node;
  GPtrArray *findings;
} SimCheck;

/* Adds a finding that is certain. */
SimMountFinding *sim_check_report(const SimCheck *check, SimBadState state, SimRule rule,
                                  const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Makes it likely instead, and says what would settle it. */
void sim_check_doubt(const SimCheck *check, SimMountFinding *finding, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Both add a mount to a finding. The second makes it the one at fault, with `fault` beside it in
 * the tree. */
void sim_check_involve(const SimCheck *check, SimMountFinding *finding, SimCsiMount *mount);
void sim_check_blame(const SimCheck *check, SimMountFinding *finding, SimCsiMount *mount,
                     const char *fault);

const char *sim_check_user(const SimCheck *check, const SimCsiMount *target);

/* " (`COMMAND`)", or "" for NULL. */
const char *sim_check_command(const SimCheck *check, const char *command);

/* The record of the mount's volume. Without a namespace, that of the only volume with its ID. */
const SimRecordedVolume *sim_check_volume(const SimCheck *check, const SimCsiMount *mount);

typedef enum {
  SIM_BACKENDS_UNKNOWN,
  SIM_BACKENDS_SAME,
  SIM_BACKENDS_DIFFERENT,
} SimBackends;

/* Compares the external IDs on record for the volumes of two mounts. */
SimBackends sim_check_backends(const SimCheck *check, const SimCsiMount *a, const SimCsiMount *b);

/* A file for each; they run in this order. */
void sim_check_legacy_paths(const SimCheck *check, const SimPluginRoot *root);
void sim_check_targets(const SimCheck *check, const SimPluginRoot *root);
void sim_check_overlaps(const SimCheck *check, const SimPluginRoot *root);
void sim_check_stages(const SimCheck *check, const SimPluginRoot *root);
void sim_check_users(const SimCheck *check);

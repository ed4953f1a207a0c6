/* Something that is wrong with a node, or likely to be. */
#pragma once

#include "diagnose/node_mounts.h"
#include "scenario/rule.h"

/* Finer than a rule, since different bugs leave each. Worst first. */
typedef enum {
  SIM_STATE_OWN_DISK,
  SIM_STATE_OTHER_VOLUME,
  SIM_STATE_MISSING_TARGET,
  SIM_STATE_SHARED_PATH,
  SIM_STATE_NESTED,
  SIM_STATE_STACKED,
  SIM_STATE_TWO_STAGES,
  SIM_STATE_TWO_NAMES,
  SIM_STATE_UNSTAGED_TARGET,
  SIM_STATE_UNUSED_TARGET,
  SIM_STATE_UNUSED_STAGE,
  SIM_STATE_STUCK_CLAIM,
  SIM_N_STATES,
} SimBadState;

typedef struct {
  SimBadState state;
  SimRule rule;
  gboolean certain;
  const char *message;
  const char *settle;        /* What would settle whatever is in doubt, as a sentence; or NULL. */
  const SimNodeMounts *node; /* NULL for one about the records alone. */
  GQueue mounts;             /* Of SimCsiMount. */
} SimMountFinding;

/* Appends the findings on a node, or in the records alone, to `findings`. They live in the
 * evidence's arena. */
void sim_check_mounts(const SimEvidence *evidence, SimNodeMounts *node, GPtrArray *findings);
void sim_check_claims(const SimEvidence *evidence, GPtrArray *findings);

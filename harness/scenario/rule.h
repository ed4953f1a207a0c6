/* The rules by name, as scenarios and reports speak of them. rules/ checks them. */
#pragma once

#include "base/names.h"

typedef enum {
  SIM_RULE_EXPECT, /* A failed step. */
  SIM_RULE_WRONG_VOLUME,
  SIM_RULE_DEAD_MOUNT,
  SIM_RULE_PATH_COLLISION,
  SIM_RULE_PUBLISH_UNSTAGED,
  SIM_RULE_MOUNT_UNATTACHED,
  SIM_RULE_UNSTAGE_WHILE_PUBLISHED,
  SIM_RULE_UNPUBLISH_WHILE_RUNNING,
  SIM_RULE_DETACH_WHILE_MOUNTED,
  SIM_RULE_DELETE_IN_USE,
  SIM_RULE_ACCESS_MODE,
  SIM_RULE_OVERLAPPING_CALLS,
  SIM_RULE_WRONG_PATH,
  SIM_RULE_RETRY_STORM,
  SIM_RULE_STALE_DATA,
  SIM_RULE_LEAKED_MOUNT,
  SIM_RULE_LEAKED_ATTACHMENT,
  SIM_RULE_STUCK_CLAIM,
  SIM_RULE_DOUBLE_STAGING,
  SIM_RULE_INVALID_REQUEST,
  SIM_RULE_DROPPED_CONTEXT,
  SIM_RULE_FORBIDDEN_RETRY,
  SIM_RULE_MISSED_EXPAND,
  SIM_RULE_LEAKED_VOLUME,
  SIM_RULE_JOB_NOT_RUNNING,
  SIM_RULE_SYSTEM_CRASH,
  /* The driver's. */
  SIM_RULE_NOT_MOUNTED,
  SIM_RULE_NOT_UNMOUNTED,
  SIM_RULE_FOREIGN_DATA,
  SIM_RULE_READ_ONLY_IGNORED,
  SIM_RULE_NOT_IDEMPOTENT,
  SIM_RULE_WRONG_CODE,
  SIM_RULE_LOST_DATA,
  SIM_RULE_STUCK_TEARDOWN,
  SIM_RULE_LEFTOVER_TARGET,
  /* Warnings, which never fail a run. */
  SIM_RULE_DUPLICATE_DETACH,
  SIM_RULE_LEFTOVER_DIRECTORY,
  /* The driver's warnings. */
  SIM_RULE_FOREIGN_UNMOUNT,
  SIM_RULE_IGNORED_MOUNT_FLAG,
  SIM_N_RULES,
} SimRule;

extern const SimNames sim_rule_names;

typedef struct {
  const char *broken_when; /* One sentence. */
  const char *harm;        /* What it does to a real cluster. */
} SimRuleText;

const SimRuleText *sim_rule_text(SimRule rule);

static inline gboolean sim_rule_is_warning(SimRule rule) {
  return rule >= SIM_RULE_DUPLICATE_DETACH;
}

typedef enum {
  SIM_PARTY_UNSTATED, /* The orchestrator, in a run that judges no driver. */
  SIM_PARTY_ORCHESTRATOR,
  SIM_PARTY_DRIVER,
} SimParty;

extern const SimNames sim_party_names;

/* The side whose duty the rule states. What follows from a driver's fault can break any rule. */
SimParty sim_rule_party(SimRule rule);

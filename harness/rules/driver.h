/* The rules for the driver's side of CSI. For this folder alone.
 *
 * They judge the driver's own answer as soon as it is given, so no hold or injected failure counts
 * against it. Once one side has broken a rule about a volume, the other's calls or answers for that
 * volume are no longer judged: it is acting on a state that should not exist. */
#pragma once

#include "rules/state.h"

/* What the driver has done with one volume. */
typedef struct {
  gboolean mishandled; /* A call of the system's has broken a rule. */
  gboolean broken;     /* An answer of the driver's has. */
  gboolean failing;    /* It failed the latest call, though nothing stood in its way. */
  GSList *standing;    /* Each SimRequest that has succeeded since the latest opposite call. */
  gboolean tears_down; /* Which way those go. */
} SimDriverHistory;

/* The codes that CSI allows as the answer to a call. */
typedef struct {
  guint codes;           /* Bit `1 << code` for each; 0 if it sets none. */
  const char *situation; /* Such as "the volume does not exist". */
} SimRequiredCodes;

/* A call that the driver is at work on. */
typedef struct {
  SimRequiredCodes required;
  gboolean repeats;       /* The same request has succeeded, and nothing has undone that. */
  gboolean disturbed;     /* By a fault on the disk, or by another call for the volume. */
  const SimMount *before; /* The topmost on the call's path. */
} SimServing;

struct SimDriverRules {
  gboolean alone; /* The system obeys CSI by construction, so all that breaks is the driver's. */
  GHashTable *volumes;     /* SimBacking to SimDriverHistory. */
  GHashTable *serving;     /* SimCallInfo to SimServing. */
  GHashTable *own_targets; /* "NODE/PATH" of each target that was the driver's to make. */
  GPtrArray *teardowns;    /* Those that fail in the grace period; see driver.c. */
};

/* driver.c. Those that the other rules call do nothing unless the driver is judged. */
void sim_driver_rules_free(SimDriverRules *driver);
void sim_rules_driver_begins(SimRules *rules, const SimCallInfo *call);
void sim_rules_driver_served(gpointer data, const SimCallInfo *call, const SimResponse *response);
/* Whether this call is to be held against the side that `rule` is for. */
gboolean sim_rules_charge_stands(SimRules *rules, SimRule rule, const SimCallInfo *call);
SimParty sim_rules_party_at_fault(SimRules *rules, const SimViolationSite *site);
void sim_rules_check_teardowns(SimRules *rules);

/* driver_codes.c */
SimRequiredCodes sim_rules_required_codes(SimRules *rules, const SimCallInfo *call);
/* Returns a new string of the code, with the start of the message. */
char *sim_rules_describe_answer(const SimResponse *response);
void sim_rules_check_code(SimRules *rules, const SimCallInfo *call, const SimServing *serving,
                          const SimResponse *response);

/* driver_mounts.c */
const SimMount *sim_rules_note_mounts(SimRules *rules, const SimCallInfo *call);
/* For a call that the driver has answered with OK. */
void sim_rules_check_mounts(SimRules *rules, const SimCallInfo *call, const SimServing *serving);

/* Recording a breach. For this folder alone. */
#pragma once

#include "rules/rules.h"

struct SimRules {
  SimWorld *world;
  const SimScenario *scenario;
  GArray *violations;
  GArray *warnings;
  GHashTable *recorded; /* Each breach once a step, however often a loop repeats it. */
  GHashTable *failures; /* Request to its recent failures, for retry-storm. */
  GHashTable *suspects; /* The uses whose wrong volume is known already. */
  GHashTable *exempt;   /* Backings; NULL stands for all. */
};

/* All but the rule may be zero. */
typedef struct {
  SimRule rule;
  SimCall call;
  const SimNode *node;
  const SimBacking *backing;
} SimBreach;

void sim_rules_record(SimRules *rules, SimBreach breach, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The world's observer. `data` is the SimRules. */
void sim_rules_call_arrived(gpointer data, const SimCallInfo *call);
void sim_rules_call_completed(gpointer data, const SimCallInfo *call, const SimResponse *response,
                              gboolean changed);
void sim_rules_task_started(gpointer data, SimAlloc *alloc);

/* Checks the rules as a run goes, from the world alone, and keeps what broke. */
#pragma once

#include "rules/violation.h"
#include "world/job.h"

typedef struct SimRules SimRules;

/* Starts observing `world`. The scenario's waivers are borrowed. */
SimRules *sim_rules_new(SimWorld *world, const SimScenario *scenario);
void sim_rules_free(SimRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimRules, sim_rules_free)

/* Both are valid until something else breaks. */
SimViolations sim_rules_violations(const SimRules *rules);
SimViolations sim_rules_warnings(const SimRules *rules);

/* Records that the step under way has failed. `node` and `volume` may be NULL. */
void sim_rules_fail_step(SimRules *rules, const SimNode *node, const SimVolume *volume,
                         const char *format, ...) G_GNUC_PRINTF(4, 5);

/* A step has reached the task's target, which exists: checks what it found there. */
void sim_rules_inspect(SimRules *rules, const SimUse *use);

/* Exempts a volume from the leak rules, or every volume if `backing` is NULL. */
void sim_rules_exempt(SimRules *rules, const SimBacking *backing);

/* The leak rules: the first only asks, the second records what remains. With `until_deleted`, a
 * volume needs its mounts and attachments for as long as it has not been deleted. */
gboolean sim_rules_has_leaks(SimRules *rules, gboolean until_deleted);
void sim_rules_check_leaks(SimRules *rules, gboolean until_deleted);

/* Looks on the disk for what former mounts left behind, so no fault may be armed there. */
void sim_rules_check_leftovers(SimRules *rules);

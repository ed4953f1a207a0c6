/* Checks the rules as a run goes, from the world alone, and keeps what broke. */
#pragma once

#include "rules/violation.h"
#include "world/job.h"

typedef struct SimRules SimRules;

/* Starts observing `world`. The scenario's waivers are borrowed. */
SimRules *sim_rules_new(SimWorld *world, const SimScenario *scenario);
void sim_rules_free(SimRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimRules, sim_rules_free)

/* Has the driver's side of CSI checked too. With `alone`, whatever breaks is the driver's fault. */
void sim_rules_judge_driver(SimRules *rules, gboolean alone);

/* Both are valid until something else breaks. */
SimViolations sim_rules_violations(const SimRules *rules);
SimViolations sim_rules_warnings(const SimRules *rules);

/* What a violation is about. All but the rule may be zero. */
typedef struct {
  SimRule rule;
  SimCall call;
  const SimNode *node;
  const SimBacking *backing;
  const SimBacking *other_backing;
  const SimJob *job;
} SimViolationSite;

/* Records that the step under way has failed. The site's rule is ignored. */
void sim_rules_fail_step(SimRules *rules, SimViolationSite site, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* What the scenario does decides what the system owes. So the rules hear of each step for the
 * system before it is issued, and of each `expect` once it has been checked. */
void sim_rules_note_step(SimRules *rules, const SimStep *step);

/* A fault on the disk has struck a volume or, without a `backing`, all that is on the node;
 * without either, on every node. */
void sim_rules_note_disk_fault(SimRules *rules, const SimNode *node, const SimBacking *backing);

/* Exempts a volume from the leak rules, or every volume if `backing` is NULL. */
void sim_rules_exempt(SimRules *rules, const SimBacking *backing);

/* The leak rules: the first only asks, the second records what remains. With `until_deleted`, a
 * volume needs its mounts and attachments for as long as it has not been deleted. */
gboolean sim_rules_has_leaks(SimRules *rules, gboolean until_deleted);
void sim_rules_check_leaks(SimRules *rules, gboolean until_deleted);

/* Whether a job may yet start, a task may yet exit, or a call that failed may yet be retried, as
 * far as one can tell without seeing the system's timers. */
gboolean sim_rules_awaits_system(SimRules *rules);

/* The rules about tasks and jobs at the end. Check the leaks first: they may be why a job waits. */
void sim_rules_check_jobs(SimRules *rules);

/* Looks on the disk for what former mounts left behind, so no fault may be armed there. */
void sim_rules_check_leftovers(SimRules *rules);

/* A run in progress, shared by the files of this folder alone. */
#pragma once

#include "rules/rules.h"
#include "runner/run.h"

typedef struct {
  const SimRunOptions *options;
  SimSched *sched;
  SimWorld *world;
  SimPlugin *plugin;
  SimRules *rules;
  SimSetup setup;
  gpointer engine;

  SimScope *background; /* Requests and writes, which may outlast their steps. */
  GQueue unanswered;    /* Of those, as SimErrand. */
  GQueue faults;        /* Every fault that has not been healed. */
} SimStage;

/* Something that a step set going, whose outcome is judged when it comes. */
typedef struct {
  SimStage *stage;
  const SimStep *step;
  guint number; /* Of its step. */
  gboolean done;
  GList link;
} SimErrand;

/* The errand counts as unanswered from the first call to the second. */
void sim_errand_begin(SimErrand *errand, SimStage *stage, const SimStep *step);
void sim_errand_end(SimErrand *errand);

/* Ends the run with `error`, which it takes. Returns FALSE. */
gboolean sim_stage_abort(SimStage *stage, GError *error);

/* Those that return a gboolean give FALSE when the run is over: cancelled, or aborted. A step that
 * merely fails is recorded with the rules, and the run goes on. */

/* settle.c */
gboolean sim_stage_settle(SimStage *stage, const gboolean *enough);
/* Lets time pass until something may have changed, but not beyond `deadline`, and settles. */
gboolean sim_stage_advance(SimStage *stage, SimTime deadline);

/* steps.c */
gboolean sim_stage_perform(SimStage *stage, const SimStep *step);

/* request.c: a step for the system is issued, and later brought to its end. */
typedef struct SimRequestErrand SimRequestErrand;
SimRequestErrand *sim_stage_issue(SimStage *stage, const SimStep *step);
gboolean sim_stage_finish(SimRequestErrand *request);

/* faults.c */
void sim_stage_inject(SimStage *stage, const SimStep *step);
void sim_stage_release(SimStage *stage, const SimStep *step);
void sim_stage_heal(SimStage *stage, const SimStep *step);
/* Heals all that is not to be kept, and exempts the volumes of the rest from the leak rules. */
void sim_stage_heal_at_end(SimStage *stage);
/* Fails the run for each kept fault that has still not fired. */
void sim_stage_check_kept_faults(SimStage *stage);
/* How long a file operation may take without being stuck; 0 if the disk has no fault. */
SimDuration sim_stage_disk_patience(const SimStage *stage);

/* tamper.c */
/* Resolves the step's path on its node. Fails the step, and returns NULL, if it cannot. */
const char *sim_stage_path(SimStage *stage, const SimStep *step);
gboolean sim_stage_tamper(SimStage *stage, const SimStep *step);

/* fixture.c */
gboolean sim_stage_lay_fixture(SimStage *stage, GError **error);

/* outcome.c */
gboolean sim_stage_verify_ledger(SimStage *stage, GError **error);
void sim_stage_collect(SimStage *stage, SimResult *result);

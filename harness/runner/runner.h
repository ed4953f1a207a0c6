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

  SimScope *background; /* Issued steps and writes, which may outlast their steps. */
  GQueue unanswered;    /* Of those, as SimPendingStep. */
  GQueue faults;        /* Every fault that has not been healed. */
} SimRunner;

/* Something that a step set going, whose outcome is judged when it comes. */
typedef struct {
  SimRunner *runner;
  const SimStep *step;
  guint number; /* Of its step. */
  gboolean done;
  GList link;
} SimPendingStep;

/* The step counts as unanswered from the first call to the second. */
void sim_pending_step_begin(SimPendingStep *pending, SimRunner *runner, const SimStep *step);
void sim_pending_step_end(SimPendingStep *pending);

/* The node, volume and job that a step names, for its failure. */
SimViolationSite sim_runner_site(const SimRunner *runner, const SimStep *step);

/* Ends the run with `error`, which it takes. Returns FALSE. */
gboolean sim_runner_abort(SimRunner *runner, GError *error);

/* The same, to end it as skipped. */
gboolean sim_runner_skip(SimRunner *runner, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Those that return a gboolean give FALSE when the run is over: cancelled, or aborted. A step that
 * merely fails is recorded with the rules, and the run goes on. */

/* settle.c */
gboolean sim_runner_settle(SimRunner *runner, const gboolean *enough);
/* Ends a step that asked something of the system: settles, with the engine's pause. */
gboolean sim_runner_come_to_rest(SimRunner *runner);
/* Lets time pass until something may have changed, but not beyond `deadline`, and settles. */
gboolean sim_runner_advance(SimRunner *runner, SimTime deadline);

/* steps.c */
gboolean sim_runner_perform(SimRunner *runner, const SimStep *step);
gboolean sim_runner_heal_partitions(SimRunner *runner);

/* issue.c: a step for the system is issued, and later brought to its end. */
typedef struct SimIssuedStep SimIssuedStep;
SimIssuedStep *sim_runner_issue(SimRunner *runner, const SimStep *step);
gboolean sim_runner_finish(SimIssuedStep *issued);

/* faults.c */
void sim_runner_inject(SimRunner *runner, const SimStep *step);
void sim_runner_release(SimRunner *runner, const SimStep *step);
void sim_runner_heal(SimRunner *runner, const SimStep *step);
/* Tells the rules of each `break` that has struck since they last heard. */
void sim_runner_note_strikes(SimRunner *runner);
/* Heals all that is not to be kept, and exempts the volumes of the rest from the leak rules. */
void sim_runner_heal_at_end(SimRunner *runner);
/* Fails the run for each kept fault that has still not fired. */
void sim_runner_check_kept_faults(SimRunner *runner);
/* How long a file operation may take without being stuck; 0 if the disk has no fault. */
SimDuration sim_runner_disk_timeout(const SimRunner *runner);

/* disk_steps.c */
/* Resolves the step's path on its node. Fails the step, and returns NULL, if it cannot. */
const char *sim_runner_path(SimRunner *runner, const SimStep *step);
gboolean sim_runner_disk_step(SimRunner *runner, const SimStep *step);
void sim_runner_lose_volume(SimRunner *runner, const SimStep *step);

/* driver.c */
gboolean sim_runner_prepare_driver(SimRunner *runner, GError **error);

/* fixture.c */
gboolean sim_runner_lay_fixture(SimRunner *runner, GError **error);

/* ledger.c */
gboolean sim_runner_verify_ledger(SimRunner *runner, GError **error);

/* outcome.c */
void sim_runner_collect(SimRunner *runner, SimResult *result);

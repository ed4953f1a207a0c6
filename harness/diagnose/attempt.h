/* Tries what an operator might do, from a node's state, on the model. */
#pragma once

#include "diagnose/model_run.h"
#include "diagnose/model_state.h"

/* How many schedules are tried: while an order is looked for, and for whatever is reported. */
#define SIM_FEW_SCHEDULES 20
#define SIM_ALL_SCHEDULES 100

typedef struct {
  const char *title;         /* "stop job api in namespace prod" */
  const char *step;          /* One step of a scenario. */
  const char *checks;        /* Further steps, or NULL. */
  const SimVersion *release; /* That it upgrades to, or NULL. */
  gboolean unmounts;
  const char *job_title; /* Of the SimStateJob that it stops, or NULL. */
} SimAction;

typedef struct {
  /* The worst that broke, and what came of it; NULL if nothing did that was not broken already. */
  const char *harm;
  SimRule rule;
  guint n_harmful; /* Of the schedules. */
  guint n_left;    /* Of the mounts that are at fault, in the worst schedule. */
} SimOutcome;

typedef struct SimAttempts SimAttempts;

/* Fails if the state does not load or run. Outcomes live in `arena`. */
SimAttempts *sim_attempts_new(SimArena *arena, const SimModelRunner *runner,
                              const SimModelState *state, GError **error);
void sim_attempts_free(SimAttempts *attempts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimAttempts, sim_attempts_free)

/* `actions` is an array of SimAction, done in order. With `restarted`, the node's agent has been
 * restarted since it made the mounts, which no table shows. What cannot be run counts as harm. */
SimOutcome sim_attempt(const SimAttempts *attempts, const GPtrArray *actions, gboolean restarted,
                       guint n_schedules);

/* Returns a new scenario that does them, and lists whatever breaks as known. */
char *sim_attempt_format(const SimAttempts *attempts, const GPtrArray *actions,
                         const char *fixture);

/* The allocation runner: one allocation's life on its client. It holds a fiber only during pre-run.
 */
#pragma once

#include "systems/nomad/model/client/state.h"

/* It lives in the world's arena. */
NomadRunner *nomad_runner_new(NomadClient *client, const NomadOrder *order);

/* Starts it: for a new allocation, or again after the agent has restarted. */
void nomad_runner_start(NomadRunner *runner);

/* Starts it as if pre-run were long past. Call it for each mount in turn. After the last the task
 * runs, but only if its targets are mounted. */
void nomad_runner_adopt(NomadRunner *runner, guint index, const NomadGrant *grant);

void nomad_runner_update(NomadRunner *runner, const NomadOrder *order);

/* Ends it without an order to stop, so that nothing on disk says that it should not run. */
void nomad_runner_destroy(NomadRunner *runner);

/* The task exits by itself. Returns FALSE if it was not running. */
gboolean nomad_runner_exit(NomadRunner *runner, gboolean succeeds);

/* An agent that shuts down closes its drivers under an allocation that it is destroying. Returns
 * TRUE if that notices before the process exits, and so starts its post-run. */
gboolean nomad_runner_lose_driver(NomadRunner *runner);

/* The agent has stopped and its fibers have unwound. */
void nomad_runner_forget(NomadRunner *runner);

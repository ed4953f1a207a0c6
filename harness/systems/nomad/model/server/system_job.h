/* The scheduler of system jobs, which have one place for each node. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* What cannot be placed now is not blocked: it waits until the job or some node's status changes.
 */
void nomad_system_job_reconcile(NomadJob *job);

/* The scheduler: it brings a job's allocations into line with what the job asks for. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Has the job looked at shortly. */
void nomad_scheduler_evaluate(NomadJob *job);

/* Looks again at the jobs that could not be placed. Changes to nodes and allocations lead here,
 * but a claim that is freed does not: a job can stay pending although its volume has become free.
 */
void nomad_scheduler_unblock(NomadServer *server);

/* A client has reported on the allocation. */
void nomad_scheduler_status_changed(NomadAlloc *alloc);

/* A node's status or eligibility has changed. */
void nomad_scheduler_evaluate_system_jobs(NomadServer *server);

/* The allocation has become lost; has become unknown; or was unknown, and has been reported on. */
void nomad_scheduler_lost(NomadAlloc *alloc);
void nomad_scheduler_disconnected(NomadAlloc *alloc);
void nomad_scheduler_reconnect(NomadAlloc *alloc);

/* Stops the allocation in `seat`, if any, and empties the seat. */
void nomad_scheduler_vacate(NomadAlloc **seat);

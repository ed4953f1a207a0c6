/* The scheduler: it brings a job's allocations into line with what the job asks for. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Adds or updates the job, unless Nomad would refuse it. */
gboolean nomad_scheduler_submit(NomadServer *server, const SimRunSpec *run, GError **error);

/* Without `purge` an allocation that failed keeps its place, even if the job is run again. */
void nomad_scheduler_stop(NomadJob *job, gboolean purge);

/* `nomad alloc stop`: the allocation is replaced, as in a drain. */
void nomad_scheduler_migrate(NomadServer *server, const SimAlloc *alloc);

/* Has the job looked at shortly. */
void nomad_scheduler_evaluate(NomadJob *job);

/* Looks again at the jobs that could not be placed. Changes to nodes and allocations lead here,
 * but a claim that is freed does not: a job can stay pending although its volume has become free.
 */
void nomad_scheduler_unblock(NomadServer *server);

/* A client has reported on the allocation. */
void nomad_scheduler_status_changed(NomadAlloc *alloc);

/* Adds a job with one allocation on its node, as if placed long ago. */
NomadAlloc *nomad_scheduler_load(NomadServer *server, const SimRunSpec *run);

/* A node's status or eligibility has changed. */
void nomad_scheduler_evaluate_system_jobs(NomadServer *server);

/* The allocation has become lost; has become unknown; or was unknown, and has been reported on. */
void nomad_scheduler_lost(NomadAlloc *alloc);
void nomad_scheduler_disconnected(NomadAlloc *alloc);
void nomad_scheduler_reconnect(NomadAlloc *alloc);

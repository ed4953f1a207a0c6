/* What an operator asks of jobs. The scheduler acts on it afterwards. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Adds or updates the job, unless Nomad would refuse it. */
gboolean nomad_jobs_submit(NomadServer *server, const SimRunSpec *run, GError **error);

/* Without `purge` an allocation that failed keeps its place, even if the job is run again. */
void nomad_jobs_stop(NomadJob *job, gboolean purge);

/* `nomad alloc stop`: the allocation is replaced, as in a drain. */
void nomad_jobs_migrate(NomadServer *server, const SimAlloc *alloc);

/* Adds a job with one allocation on its node, as if placed long ago. */
NomadAlloc *nomad_jobs_load(NomadServer *server, const SimRunSpec *run);

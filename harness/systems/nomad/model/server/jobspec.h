/* What Nomad makes of a job as it is submitted. */
#pragma once

#include "scenario/dialect.h"

/* Refuses volumes that could never be given as the job asks. */
gboolean nomad_jobspec_validate(const SimRunSpec *run, SimSwitches switches, GError **error);

/* Whether an allocation of one can go on as an allocation of the other. */
gboolean nomad_jobspec_same_tasks(const SimRunSpec *a, const SimRunSpec *b, SimSwitches switches);

/* Whether submitting one after the other makes no new version of the job. */
gboolean nomad_jobspec_same(const SimRunSpec *a, const SimRunSpec *b, SimSwitches switches);

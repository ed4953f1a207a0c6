/* The framework that runs a scenario's jobs: it launches each task when its disks are on offer. */
#pragma once

#include "systems/mesos/model/master.h"

typedef struct MesosFramework MesosFramework;

MesosFramework *mesos_framework_new(MesosMaster *master);
void mesos_framework_free(MesosFramework *framework);

/* Submits or updates a job. A task that must change exits before the next is launched. */
gboolean mesos_framework_run(MesosFramework *framework, const SimRunSpec *run, GError **error);

/* A task that is stopped without its job is launched again. */
gboolean mesos_framework_stop(MesosFramework *framework, const SimJobRef *job, GError **error);
gboolean mesos_framework_end_tasks(MesosFramework *framework, const SimJobRef *job,
                                   SimJobState outcome, GError **error);

/* Says that one disk, or anything, may have come on offer. Neither waits. */
void mesos_framework_offer(MesosFramework *framework, MesosEntry *entry);
void mesos_framework_offer_all(MesosFramework *framework);

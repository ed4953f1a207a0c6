/* Jobs, as the bodies of requests to register them. */
#pragma once

#include "real/api.h"

JsonObject *real_jobspec_for_run(const RealCluster *cluster, const RealJob *job,
                                 const SimRunSpec *run);

/* The plugin is a system job for each node, so that a step can stop or replace it on one. */
JsonObject *real_jobspec_for_plugin(const RealClient *client);

/* Returns a new string. */
char *real_plugin_job_id(const RealClient *client);

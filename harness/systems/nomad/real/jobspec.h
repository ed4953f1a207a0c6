/* Jobs, as the bodies of requests to register them. */
#pragma once

#include "systems/nomad/real/api.h"

JsonObject *nomad_real_jobspec_for_run(const NomadRealCluster *cluster, const NomadRealJob *job,
                                       const SimRunSpec *run);

/* The plugin is a system job for each node, so that a step can stop or replace it on one. */
JsonObject *nomad_real_jobspec_for_plugin(const NomadRealClient *client,
                                          const NomadRealPluginJob *job);

/* Returns a new string. */
char *nomad_real_plugin_job_id(const NomadRealClient *client, const NomadRealPluginJob *job);

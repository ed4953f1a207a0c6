#include "scenario/cluster.h"

const SimNames sim_job_state_names = SIM_NAMES(NULL, "pending", "running", "stopping", "stopped",
                                               "failed", "lost", "complete", "unknown");

const SimNames sim_claim_state_names = SIM_NAMES(NULL, "taken", "unpublishing", "node-detached",
                                                 "controller-detached", "ready-to-free");

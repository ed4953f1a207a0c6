#include "scenario/cluster.h"

const SimNames sim_volume_scope_names = SIM_NAMES("single", "multi");
const SimNames sim_sharing_names = SIM_NAMES("none", "readonly", "onewriter", "all");
const SimNames sim_availability_names = SIM_NAMES("active", "pause", "drain");
const SimNames sim_resource_type_names = SIM_NAMES(NULL, "mount", "block", "raw");

const SimNames sim_job_state_names =
    SIM_NAMES(NULL, "pending", "running", "stopping", "stopped", "failed", "lost");

const SimNames sim_claim_state_names = SIM_NAMES(NULL, "taken", "unpublishing", "node-detached",
                                                 "controller-detached", "ready-to-free");

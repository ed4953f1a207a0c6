#include "systems/swarm/model/calls.h"

static SimAccessMode access_mode(const SwarmVolumeKeys *volume) {
  if (volume->scope == SWARM_SCOPE_SINGLE)
    return volume->sharing == SWARM_SHARING_READONLY ? SIM_ACCESS_SINGLE_NODE_READER_ONLY
                                                     : SIM_ACCESS_SINGLE_NODE_WRITER;
  switch (volume->sharing) {
  case SWARM_SHARING_READONLY:
    return SIM_ACCESS_MULTI_NODE_READER_ONLY;
  case SWARM_SHARING_ALL:
    return SIM_ACCESS_MULTI_NODE_MULTI_WRITER;
  case SWARM_SHARING_ONEWRITER:
  case SWARM_SHARING_NONE: /* SwarmKit sends no mode at all, which the simulated plugin refuses. */
    break;
  }
  return SIM_ACCESS_MULTI_NODE_SINGLE_WRITER;
}

SimCapability swarm_capability(const SimVolumeSpec *volume) {
  return (SimCapability){.access_mode = access_mode(swarm_volume_keys(volume)),
                         .attachment_mode = SIM_ATTACH_FILE_SYSTEM};
}

SimResponse swarm_call(SwarmCluster *cluster, SimNode *node, const SwarmAttempt *attempt,
                       const SimRequest *request) {
  SimDuration left = attempt->deadline == SIM_FOREVER
                         ? SIM_FOREVER
                         : attempt->deadline - sim_now(cluster->world->sched);
  if (left <= 0)
    return (SimResponse){.code = SIM_CODE_DEADLINE_EXCEEDED, .message = "no time was left"};
  return sim_plugin_call(cluster->setup->plugin, node, request, left);
}

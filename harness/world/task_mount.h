/* What a running task has mounted. A container binds its target privately from start to exit, so
 * it keeps its volume, and keeps that in use on the node, whatever becomes of the target. */
#pragma once

#include "world/job.h"
#include "world/volume.h"

/* For world/job.c. The use has a target. */
void sim_use_bind(SimUse *use);
void sim_use_unbind(SimUse *use);

/* Whether a mount or a task on that node can still reach the disk. */
gboolean sim_volume_on_node_is_in_use(const SimVolumeOnNode *on_node);

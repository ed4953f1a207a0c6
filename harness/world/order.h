/* What makes a call out of order, as the CSI specification has it. The rules report these, and a
 * strict plugin refuses them. Each gives its evidence, or NULL or FALSE for a call that is in order
 * or of another kind. */
#pragma once

#include "world/volume.h"

/* An earlier node call for the same volume that is still in flight. */
const SimCallInfo *sim_order_overlap(const SimCallInfo *call);

/* A stage or publish on a node to which the volume is not attached. */
gboolean sim_order_unattached(const SimCallInfo *call);

/* A publish from a staging path where its volume is not mounted. */
gboolean sim_order_unstaged(const SimCallInfo *call);

/* For an unstage, a target that was published from its path. */
const SimMount *sim_order_still_published(const SimCallInfo *call);

/* For a ControllerUnpublish, a mount of the volume on that node. */
const SimMount *sim_order_still_mounted(const SimCallInfo *call);

/* For a DeleteVolume, a node on which the volume is attached or mounted. */
const SimVolumeOnNode *sim_order_in_use(const SimCallInfo *call);

/* For a ControllerPublish, another node whose attachment this one cannot coexist with. */
const SimVolumeOnNode *sim_order_attached_elsewhere(const SimCallInfo *call);

/* For a NodeExpand, a path that it names where its volume is not mounted. */
const char *sim_order_wrong_path(const SimCallInfo *call);

/* Whether a plugin with these capabilities offers the call. */
gboolean sim_plugin_spec_offers(const SimPluginSpec *spec, SimCall call);

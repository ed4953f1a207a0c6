/* The mounts that kubelet makes itself: a bind for each subPath. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* Brings the node's ledger up to date with those that the kernel has. */
void kube_record_sub_paths(KubeNode *node);

/* Kubelet's paths on a node. */
#pragma once

#include "evidence/layout.h"

extern const SimLayout kube_layout;

/* The end of a drain: when its node is empty, or at its deadline. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Waits while the drainer gathers a batch. Returns FALSE if the drain has ended by then. */
gboolean nomad_drain_gather_batch(const NomadNode *node);

/* Ends the drain now if its node is empty, and else at its deadline. */
void nomad_drain_end_when_due(NomadNode *node);

/* Completes the drain if no allocation is left. */
void nomad_drain_check(NomadNode *node);

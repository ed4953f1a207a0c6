/* The least orchestrator that CSI allows. It makes one call at a time for each volume, in the order
 * that the specification sets, and retries as that says. So whatever breaks is the driver's doing.
 */
#pragma once

#include "systems/engine.h"

extern const SimEngine co_model;

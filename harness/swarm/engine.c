#include "swarm/swarm.h"

const SimEngine swarm_model = {.name = "model"};

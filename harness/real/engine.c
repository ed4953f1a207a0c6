#include "real/real.h"

const SimEngine real_nomad_engine = {.name = "real", .clock = SIM_CLOCK_REAL};

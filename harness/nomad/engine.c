#include "nomad/nomad.h"

const SimEngine nomad_model = {.name = "model"};

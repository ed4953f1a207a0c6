#include "mesos/mesos.h"

const SimEngine mesos_model = {.name = "model"};

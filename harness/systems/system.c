#include "systems/system.h"

const SimSystem *sim_system_find(const SimSystem *const *systems, const char *name) {
  for (; *systems != NULL; systems++)
    if (g_ascii_strcasecmp((*systems)->dialect->name, name) == 0)
      return *systems;
  return NULL;
}

const char *sim_real_engine_operand(const SimRealEngine *real) {
  return real->takes_folder ? "DIR" : "BIN";
}

#include "systems/nomad/real/names.h"

enum {
  LONGEST_NAME = 64,
};

char *nomad_real_name(const char *name, const char *kind, guint index) {
  gsize plain = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
  if (plain > 0 && plain <= LONGEST_NAME && name[plain] == '\0')
    return g_strdup(name);
  return g_strdup_printf("%s+%u", kind, index);
}

const char *nomad_real_plugin_type(SimPluginPart part) {
  static const char *const types[] = {[SIM_PART_WHOLE] = "monolith",
                                      [SIM_PART_NODE] = "node",
                                      [SIM_PART_CONTROLLER] = "controller"};
  return types[part];
}

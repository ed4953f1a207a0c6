#include "world/crash.h"

void sim_world_report_crash(SimWorld *world, const SimNode *node, const SimVolume *volume,
                            const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  world->n_crashes++;
  if (world->observer.system_crashed != NULL)
    world->observer.system_crashed(world->observer.data, node, volume, text);
}

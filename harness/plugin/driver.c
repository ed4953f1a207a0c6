#include "plugin/driver.h"

#include "world/node.h"

gboolean sim_call_refuse(SimDriverCall *call, SimCode code, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);
  va_end(args);
  call->response =
      (SimResponse){.code = code, .message = sim_arena_intern(call->server->world->arena, message)};
  return FALSE;
}

#include "plugin/driver.h"

#include "world/node.h"
#include "world/volume.h"

gboolean sim_call_refuse(SimDriverCall *call, SimCode code, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);
  va_end(args);
  call->response =
      (SimResponse){.code = code, .message = sim_arena_intern(call->server->world->arena, message)};
  return FALSE;
}

void sim_call_delete_volume(SimDriverCall *call) {
  call->changed = call->info.backing != NULL && call->info.backing->exists;
  if (!call->changed)
    return;
  sim_backing_mark_deleted_data(call->info.backing);
  sim_backing_delete(call->info.backing);
}

void sim_call_detach(SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  if (info->backing == NULL)
    return;
  if (info->request->node_id != NULL) {
    call->changed = sim_backing_detach(info->backing, info->node);
    return;
  }
  for (const SimVolumeOnNode *first; (first = g_queue_peek_head(&info->backing->attached)) != NULL;)
    call->changed = sim_backing_detach(info->backing, first->node);
}

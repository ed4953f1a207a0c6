/* Queues whose links live in an arena, so that they need no freeing. */
#pragma once

#include "base/arena.h"

static inline void sim_queue_append(SimArena *arena, GQueue *queue, gconstpointer item) {
  g_queue_push_tail_link(queue, sim_arena_copy(arena, &(GList){(gpointer)item}, sizeof(GList)));
}

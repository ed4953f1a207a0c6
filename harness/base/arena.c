#include "base/arena.h"

enum {
  ALIGNMENT = 8,
  BLOCK_SIZE = 16 * 1024,
};

struct SimArena {
  GPtrArray *blocks;
  char *next;
  gsize room;
  GHashTable *interned;
};

SimArena *sim_arena_new(void) {
  SimArena *arena = g_new0(SimArena, 1);
  arena->blocks = g_ptr_array_new_with_free_func(g_free);
  arena->interned = g_hash_table_new(g_str_hash, g_str_equal);
  return arena;
}

void sim_arena_free(SimArena *arena) {
  if (arena == NULL)
    return;
  g_hash_table_unref(arena->interned);
  g_ptr_array_unref(arena->blocks);
  g_free(arena);
}

static gpointer add_block(SimArena *arena, gsize size) {
  gpointer block = g_malloc(size);
  g_ptr_array_add(arena->blocks, block);
  return block;
}

static gpointer take(SimArena *arena, gsize size) {
  size = (MAX(size, 1) + ALIGNMENT - 1) & ~(gsize)(ALIGNMENT - 1);
  if (size > BLOCK_SIZE / 4)
    return add_block(arena, size);
  if (size > arena->room) {
    arena->next = add_block(arena, BLOCK_SIZE);
    arena->room = BLOCK_SIZE;
  }
  gpointer memory = arena->next;
  arena->next += size;
  arena->room -= size;
  return memory;
}

gpointer sim_arena_alloc(SimArena *arena, gsize size) {
  return memset(take(arena, size), 0, size);
}

gpointer sim_arena_copy(SimArena *arena, gconstpointer data, gsize size) {
  return size == 0 ? NULL : memcpy(take(arena, size), data, size);
}

const char *sim_arena_strdup(SimArena *arena, const char *text) {
  return text == NULL ? NULL : sim_arena_copy(arena, text, strlen(text) + 1);
}

const char *sim_arena_printf(SimArena *arena, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_arena_strdup(arena, text);
}

const char *sim_arena_intern(SimArena *arena, const char *text) {
  if (text == NULL)
    return NULL;
  const char *copy = g_hash_table_lookup(arena->interned, text);
  if (copy == NULL) {
    copy = sim_arena_strdup(arena, text);
    g_hash_table_add(arena->interned, (gpointer)copy);
  }
  return copy;
}

GQueue *sim_arena_queue_in(SimArena *arena, GHashTable *index, gconstpointer key) {
  GQueue *queue = g_hash_table_lookup(index, key);
  if (queue == NULL) {
    queue = sim_arena_array(arena, GQueue, 1);
    g_hash_table_insert(index, (gpointer)key, queue);
  }
  return queue;
}

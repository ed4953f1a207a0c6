/* Memory that is freed all at once: a scenario's, or a run's. */
#pragma once

#include <glib.h>

typedef struct SimArena SimArena;

SimArena *sim_arena_new(void);
void sim_arena_free(SimArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimArena, sim_arena_free)

/* Returns zeroed memory, aligned for any scalar. */
gpointer sim_arena_alloc(SimArena *arena, gsize size);
#define sim_arena_array(arena, Type, n) ((Type *)sim_arena_alloc((arena), sizeof(Type) * (n)))

gpointer sim_arena_copy(SimArena *arena, gconstpointer data, gsize size);

/* The string functions pass NULL through. */
const char *sim_arena_strdup(SimArena *arena, const char *text);
const char *sim_arena_printf(SimArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns the arena's one copy of `text`: equal strings give the same pointer, and cost nothing
 * after the first. */
const char *sim_arena_intern(SimArena *arena, const char *text);

/* For an index of intrusive lists: returns the queue under `key`, adding an empty one if need be.
 * `key` must live as long as the table. */
GQueue *sim_arena_queue_in(SimArena *arena, GHashTable *index, gconstpointer key);

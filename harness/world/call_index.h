/* The calls of a log, looked up by what they were about. Counting them does not walk them.
 *
 * The index follows the log on demand, and only for the combinations of fields that were asked for,
 * so a run without expectations on calls pays nothing. */
#pragma once

#include "world/event.h"

typedef struct SimCallIndex SimCallIndex;

typedef enum {
  SIM_CALL_BY_KIND = 1 << 0,
  SIM_CALL_BY_CODE = 1 << 1,
  SIM_CALL_BY_CHANGED = 1 << 2,
  SIM_CALL_BY_NODE = 1 << 3,
  SIM_CALL_BY_VOLUME = 1 << 4,
  SIM_CALL_BY_ALLOC = 1 << 5,
  SIM_CALL_BY_TARGET = 1 << 6,
  SIM_CALL_BY_STAGING = 1 << 7,
} SimCallField;

/* The calls whose events have these values in `fields`, where NULL is a value like any other. The
 * members for other fields must be zero. */
typedef struct {
  guint fields; /* Of SimCallField. */
  SimCall call;
  SimCode code;
  gboolean changed;
  const char *node;
  const char *volume;
  const char *alloc;
  const char *target;
  const char *staging;
} SimCallKey;

guint sim_call_key_hash(gconstpointer key);
gboolean sim_call_key_equal(gconstpointer left, gconstpointer right);

/* Borrows a log's array of SimEvent, and the turn after which an event may yet repeat. */
SimCallIndex *sim_call_index_new(const GPtrArray *events, const guint64 *changed_at);
void sim_call_index_free(SimCallIndex *index);

/* How many such calls there have been from step `since` on, repeats included. */
guint64 sim_call_index_count(SimCallIndex *index, const SimCallKey *key, guint since);

/* Adds their SimEvent to `events`, in order. */
void sim_call_index_list(SimCallIndex *index, const SimCallKey *key, guint since,
                         GPtrArray *events);

/* The event log of a run. */
#pragma once

#include "base/arena.h"
#include "fiber/sched.h"
#include "world/event.h"

typedef struct {
  SimSched *sched;
  SimArena *arena;
  GPtrArray *events; /* Of SimEvent, which the arena holds. */
  guint step;        /* The step under way. */
  SimTime last_news; /* When something last happened that was not a repeat. */
  guint64 turns;     /* All that happened, repeats included. */
  guint64 changes;   /* How often the world has changed. */
  GHashTable *loop;  /* The events since the last change, which may yet repeat. */

  /* External ID to an array of its calls among the first `n_indexed` events. Made on first use. */
  GHashTable *calls_by_volume;
  guint n_indexed;
} SimLog;

void sim_log_init(SimLog *log, SimSched *sched, SimArena *arena);
void sim_log_clear(SimLog *log);

/* Logs something that changed the world. Fills in the step and time, and returns the event's index.
 * The strings must live as long as the arena. */
guint sim_log_change(SimLog *log, const SimEvent *event);

/* Logs something that changed nothing. If the same happened since the last change, that event is
 * counted again instead. Strings are compared by address, so they must be interned. */
void sim_log_repeatable(SimLog *log, const SimEvent *event);

/* Logs a remark on what has happened, which neither changes the world nor repeats. */
guint sim_log_remark(SimLog *log, const SimEvent *event);

/* The calls so far for one volume, in order, or NULL if there are none. The log owns the array. */
const GPtrArray *sim_log_calls_for(SimLog *log, const char *external_id);

/* The event log of a run. */
#pragma once

#include "base/arena.h"
#include "fiber/sched.h"
#include "world/call_index.h"

typedef struct {
  SimSched *sched;
  SimArena *arena;
  GPtrArray *events;   /* Of SimEvent, which the arena holds. */
  guint step;          /* The step under way. */
  SimTime last_news;   /* When something last happened that was not a repeat. */
  guint64 turns;       /* All that happened, repeats included. */
  guint64 changes;     /* How often the world has changed. */
  GHashTable *loop;    /* The events since the last change, which may yet repeat. */
  guint64 changed_at;  /* The turn of that change. */
  SimCallIndex *calls; /* NULL until sim_log_calls() is first called. */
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

/* The log owns it. */
SimCallIndex *sim_log_calls(SimLog *log);

/* What a diagnosis is about: the stretch of the log that ends in the cause, and who is in it. */
#pragma once

#include "report/pen.h"
#include "runner/record.h"

/* How many violations of the cause are told in full. */
#define SIM_STORY_VIOLATIONS 6

typedef struct {
  const SimRecord *record;
  guint first;         /* The event at which something first broke, else the number of events. */
  guint end;           /* One past the last event of the cause, else the number of events. */
  GHashTable *refs;    /* External ID to the name that the scenario uses for that volume. */
  GHashTable *volumes; /* The external IDs that the cause involves. */
  GHashTable *allocs;  /* The allocations that used them. */
} SimStory;

void sim_story_init(SimStory *story, const SimRecord *record);
void sim_story_clear(SimStory *story);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimStory, sim_story_clear)

/* The volume as the scenario names it; NULL is the node's own disk. */
const char *sim_story_volume(const SimStory *story, const char *external_id);

gboolean sim_story_involves_volume(const SimStory *story, const char *external_id);
gboolean sim_story_involves_alloc(const SimStory *story, const char *alloc);

/* Writes the events up to the cause, trimmed to a screen, or with `whole` all that there are. */
void sim_story_write_timeline(const SimStory *story, SimPen *pen, gboolean whole);

/* Writes each node's mounts as they stood at the cause. */
void sim_story_write_mounts(const SimStory *story, SimPen *pen);

/* Where a call mounts or unmounts: its target, or without one its staging path. Or NULL. */
static inline const char *sim_event_call_path(const SimEvent *call) {
  return call->path != NULL ? call->path : call->staging_path;
}

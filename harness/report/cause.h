/* What a diagnosis is about: the stretch of the log that ends in the cause, and who is in it. */
#pragma once

#include "report/terminal_writer.h"
#include "runner/record.h"

/* How many violations of the cause are told in full. */
#define SIM_CAUSE_VIOLATIONS 6

typedef struct {
  const SimRecord *record;
  guint first;         /* The event at which something first broke, else the number of events. */
  guint end;           /* One past the last event of the cause, else the number of events. */
  GHashTable *refs;    /* External ID to the name that the scenario uses for that volume. */
  GHashTable *volumes; /* The external IDs that the cause involves. */
  GHashTable *allocs;  /* The allocations that used them. */
} SimCause;

void sim_cause_init(SimCause *cause, const SimRecord *record);
void sim_cause_clear(SimCause *cause);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimCause, sim_cause_clear)

/* The volume as the scenario names it; NULL is the node's own disk. */
const char *sim_cause_volume(const SimCause *cause, const char *external_id);

gboolean sim_cause_involves_volume(const SimCause *cause, const char *external_id);
gboolean sim_cause_involves_alloc(const SimCause *cause, const char *alloc);

/* Writes the events up to the cause, trimmed to a screen, or with `whole` all that there are. */
void sim_cause_write_timeline(const SimCause *cause, SimTerminalWriter *writer, gboolean whole);

/* Writes each node's mounts as they stood at the cause. */
void sim_cause_write_mounts(const SimCause *cause, SimTerminalWriter *writer);

/* Where a call mounts or unmounts: its target, or without one its staging path. Or NULL. */
static inline const char *sim_event_call_path(const SimEvent *call) {
  return call->path != NULL ? call->path : call->staging_path;
}

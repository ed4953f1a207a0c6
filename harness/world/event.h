/* One thing that happened in a run. Reports are made from these alone. */
#pragma once

#include "base/units.h"
#include "csi/csi.h"

typedef enum {
  SIM_EVENT_STEP,      /* A step began. `text` is the step. */
  SIM_EVENT_CALL,      /* A CSI call completed. `text` is its message if it failed. */
  SIM_EVENT_MOUNT,     /* `volume` is what really shows at `path`: NULL for the node's own disk. */
  SIM_EVENT_UNMOUNT,   /* The topmost mount at `path` went. */
  SIM_EVENT_CLAIM,     /* `text` is the claim's new state, or "freed". */
  SIM_EVENT_TASK,      /* `text` is the allocation's new state, or what its task did. */
  SIM_EVENT_FAULT,     /* An injected fault struck, such as a call being held. */
  SIM_EVENT_NOTE,      /* The system or a node did something; an agent's error lines are these. */
  SIM_EVENT_VIOLATION, /* `text` is the rule's name; the result's violation points back here. */
} SimEventKind;

extern const SimNames sim_event_kind_names;

/* Strings are NULL where they do not apply. Paths are relative to the plugin's root, with
 * allocations written as "<job>". */
typedef struct {
  SimEventKind kind;
  guint step; /* From 1; 0 is the set-up. */
  SimTime time;
  guint64 repeats; /* How often it happened. A loop that changes nothing is logged once. */

  const char *node;
  const char *volume; /* The external ID. */
  const char *alloc;  /* "web", "web.1" or "web@2". */
  const char *path;   /* Of a mount, or a call's target. */
  const char *text;

  SimCall call;
  SimCode code;
  gboolean changed;
  const char *staging_path; /* Of a call, or the one that a mount was published from. */

  /* Only while the run lasts. */
  const SimRequest *request;
  guint64 first_turn, last_turn; /* Its first and last place among all that happened. */
} SimEvent;

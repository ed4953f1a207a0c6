/* What a client knows, which all its parts share. */
#pragma once

#include "systems/nomad/model/client/manager.h"
#include "systems/nomad/model/task_clock.h"

typedef struct NomadHook NomadHook; /* client/hook.h */

/* One part of the plugin on the node; see client/registry.h. */
typedef struct {
  NomadClient *client;
  SimPluginPart part;

  /* On disk. */
  guint alloc;         /* Which of the plugin's allocations this is, from 1; 0 for none. */
  const char *root;    /* Its view of the node's root. */
  gboolean registered; /* It has answered a probe. */
  gboolean ill;        /* It is never ready, until another allocation replaces it. */

  /* In the agent's memory. */
  NomadHealth health;
  guint successor;       /* The allocation that is being set up to replace the last, or 0. */
  NomadManager *manager; /* NULL until the registered plugin has been seen healthy. */
  GSList *retired;       /* Earlier managers, which an operation may still be using. */
  gboolean probing;      /* The next periodic probe is scheduled. */
  SimTime skipped_from;  /* When that was due, if probes are being left out; else 0. */
  SimTime healthy_by;    /* When its task is ended if it has not registered. */
  SimTime down_until;    /* When a task that was ended like that may start again. */
  SimCond changed;
} NomadRegistry;

/* One allocation; see client/runner.h. */
typedef struct {
  NomadClient *client;
  NomadHook *hook;

  /* On disk. */
  NomadOrder order;
  NomadStatus status;
  guint restarts;
  gboolean acknowledged; /* The server has taken a report of it. */

  gboolean destroyed; /* It is to end and be forgotten. A restart forgets that instead. */
  gboolean preparing; /* Pre-run is under way. */
  gboolean exiting;   /* The task has been told to stop. */
  gboolean unreported;
  SimCond ended;
  GList link;
} NomadRunner;

struct NomadClient {
  SimWorld *world;
  SimSched *sched;
  SimPlugin *plugin;
  SimNode *node;
  NomadServer *server;
  SimSwitches switches;

  NomadTaskClock *task_clock;
  SimDuration report_delay; /* As in NomadConditions. */
  gboolean probes_can_fail; /* The scenario has set a fault that a probe could meet. */

  gboolean running;
  SimScope *agent;   /* Ends with the agent. */
  SimScope *tasks;   /* Ends only with the power. */
  SimScope *silence; /* The timers that run while its heartbeats fail; NULL at other times. */
  gboolean stops_are_stuck; /* The routine that stops tasks then has deadlocked. */

  NomadRegistry registry;   /* The node plugin, or the monolith. */
  NomadRegistry controller; /* Where that runs on its own. */
  GQueue runners;
  GHashTable *runners_by_alloc;
  GQueue unreported;  /* Of NomadRunner. */
  gboolean reporting; /* A fiber sees to those. */
  gboolean report_is_urgent;
  SimTime reports_resume_at; /* After one that failed. */
  SimCond status_changed;
  gboolean node_update_due;
  gboolean pull_due;
  gboolean awaits_orders; /* It has yet to hear from the server since it started. */
  SimCond has_orders;
};

static inline NomadRunner *nomad_client_find_runner(const NomadClient *client,
                                                    const SimAlloc *alloc) {
  return g_hash_table_lookup(client->runners_by_alloc, alloc);
}

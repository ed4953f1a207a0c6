/* The plugin on one client: its task, its registration, its health and its volume manager. */
#pragma once

#include "nomad/client/manager.h"

typedef struct {
  /* On disk. */
  guint alloc;         /* Which of the plugin's allocations this is, from 1; 0 for none. */
  const char *root;    /* Its view of the node's root. */
  gboolean registered; /* It has answered a probe. */
  gboolean ill;        /* It fails every probe, until another allocation replaces it. */

  /* In the agent's memory. */
  NomadHealth health;
  NomadManager *manager; /* NULL until the registered plugin has been seen healthy. */
  GSList *retired;       /* Earlier managers, which an operation may still be using. */
  gboolean probing;      /* The next periodic probe is scheduled. */
  SimTime healthy_by;    /* When its task is ended if it has not registered. */
  SimTime down_until;    /* When a task that was ended like that may start again. */
  SimCond changed;
} NomadRegistry;

/* Brings up the first allocation, healthy from the start. */
void nomad_registry_install(NomadClient *client, guint alloc);

/* Has that allocation be unhealthy from the start, and stay so. */
void nomad_registry_make_ill(NomadClient *client);

/* Makes `alloc` the plugin's allocation on this node, or stops the plugin if that is 0. */
void nomad_registry_follow(NomadClient *client, guint alloc);

/* The agent has started, or has stopped and its fibers have unwound. */
void nomad_registry_restore(NomadClient *client);
void nomad_registry_forget(NomadClient *client);

/* Waits up to a minute for the plugin to be registered. */
gboolean nomad_registry_wait(NomadClient *client, GError **error);

/* Returns the registered plugin's manager, once it has one. It lives until the agent stops. */
NomadManager *nomad_registry_manager(NomadClient *client, GError **error);

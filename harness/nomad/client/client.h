/* The Nomad agent on one node. It follows its own release, which may not be the server's. */
#pragma once

#include "nomad/client/registry.h"
#include "nomad/client/runner.h"

struct NomadClient {
  SimWorld *world;
  SimSched *sched;
  SimPlugin *plugin;
  SimNode *node;
  NomadServer *server;
  SimSwitches switches;

  gboolean running;
  SimScope *agent; /* Ends with the agent. */
  SimScope *tasks; /* Ends only with the power. */

  NomadRegistry registry;
  GQueue runners;
  GHashTable *runners_by_alloc;
  GQueue unreported; /* Of NomadRunner. */
  gboolean node_update_due;
  gboolean pull_due;
};

/* Makes one that is running and registered, with a healthy plugin. */
NomadClient *nomad_client_new(NomadServer *server, SimPlugin *plugin, SimNode *node,
                              SimSwitches switches);

/* Every fiber that could call it must have been cancelled, its own with nomad_client_halt(). */
void nomad_client_free(NomadClient *client);
void nomad_client_halt(NomadClient *client);

/* Ends the agent wherever it is, with no post-run. Tasks, mounts and the plugin stay. */
void nomad_client_stop(NomadClient *client);

/* Starts the agent on the state that the last one saved. */
void nomad_client_start(NomadClient *client, SimSwitches switches);

void nomad_client_power_off(NomadClient *client);

/* The server has news for it. A stopped agent fetches that when it starts. */
void nomad_client_notify(NomadClient *client);

NomadRunner *nomad_client_find_runner(const NomadClient *client, const SimAlloc *alloc);
NomadRunner *nomad_client_add_runner(NomadClient *client, const NomadOrder *order);

/* Each puts the change in the next batch for the server. */
void nomad_client_status_changed(NomadClient *client, NomadRunner *runner);
void nomad_client_node_changed(NomadClient *client);

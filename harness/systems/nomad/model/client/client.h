/* The Nomad agent on one node. It follows its own release, which may not be the server's. */
#pragma once

#include "systems/nomad/model/client/state.h"

/* Makes one that is running, for nomad_client_join() to register. */
NomadClient *nomad_client_new(NomadServer *server, SimPlugin *plugin, SimNode *node,
                              SimSwitches switches);

/* Every fiber that could call it must have been cancelled, its own with nomad_client_halt(). */
void nomad_client_free(NomadClient *client);
void nomad_client_halt(NomadClient *client);

/* What the agent does between an interrupt and its exit. Returns FALSE if cancelled. */
gboolean nomad_client_shut_down(NomadClient *client);

/* Ends the agent wherever it is, with no post-run. Tasks, mounts and the plugin stay. */
void nomad_client_stop(NomadClient *client);

/* Starts the agent on the state that the last one saved. It is running a moment later. */
void nomad_client_boot(NomadClient *client, SimSwitches switches);

void nomad_client_power_off(NomadClient *client);

/* Fetches the server's news, unless the agent is stopped. */
void nomad_client_notify(NomadClient *client);

NomadRunner *nomad_client_add_runner(NomadClient *client, const NomadOrder *order);

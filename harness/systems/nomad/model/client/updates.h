/* The batches in which a client tells the server of changes. */
#pragma once

#include "systems/nomad/model/client/state.h"

/* Each puts the change in the next batch for the server. */
void nomad_client_status_changed(NomadClient *client, NomadRunner *runner);
void nomad_client_node_changed(NomadClient *client);

/* Tells the server, which has been reached, of the node as it is now. */
void nomad_client_report_node(NomadClient *client);

/* A report may have failed while the server was away, and then holds up the next. */
void nomad_client_server_is_back(NomadClient *client);

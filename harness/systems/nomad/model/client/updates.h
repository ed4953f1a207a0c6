/* The batches in which a client tells the server of changes. */
#pragma once

#include "systems/nomad/model/client/state.h"

/* Each puts the change in the next batch for the server. */
void nomad_client_status_changed(NomadClient *client, NomadRunner *runner);
void nomad_client_node_changed(NomadClient *client);

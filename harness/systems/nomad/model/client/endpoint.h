/* A client's side of NomadClientCalls. */
#pragma once

#include "systems/nomad/model/protocol.h"

/* Registers a new client with its server, and brings up its plugin, healthy from the start. */
void nomad_client_join(NomadClient *client);

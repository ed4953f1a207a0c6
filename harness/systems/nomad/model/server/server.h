/* The Nomad server, as the engine sees it. protocol.h has what its clients see. */
#pragma once

#include "systems/nomad/model/protocol.h"

/* Makes one that is leading, and knows of no client or volume yet. */
NomadServer *nomad_server_new(SimWorld *world, SimSwitches switches);

/* Every fiber that could call it must have been cancelled, its own with nomad_server_halt(). */
void nomad_server_free(NomadServer *server);
void nomad_server_halt(NomadServer *server);

/* Ends the leader wherever it is, and with it the requests that it was serving. Calls that have
 * reached a plugin go on. A new leader steps up after an election, which is held when `down` has
 * passed. */
void nomad_server_fail_over(NomadServer *server, SimDuration down);

/* The same, at once, with a new leader of another release. */
void nomad_server_upgrade(NomadServer *server, SimSwitches switches);

/* What a client does while its heartbeats fail, and when they get through again. */
#pragma once

#include "systems/nomad/model/client/state.h"

/* Starts the time after which it stops the tasks of jobs with `stop_after`. */
void nomad_heartbeat_fail(NomadClient *client);

/* Does nothing while the client is cut off. */
void nomad_heartbeat_resume(NomadClient *client);

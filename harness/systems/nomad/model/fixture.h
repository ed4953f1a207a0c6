/* A fixture's claims and health, put into a cluster that has just come up. */
#pragma once

#include "scenario/fixture.h"
#include "systems/nomad/model/protocol.h"

/* None of it counts as a write, so the watcher sleeps on until something wakes it. */
void nomad_fixture_load(NomadServer *server, const SimFixture *fixture);

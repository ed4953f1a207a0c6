/* The operator of the model's cluster, who carries out the steps. */
#pragma once

#include "systems/engine.h"
#include "systems/nomad/model/server/state.h"

/* Returns FALSE if Nomad refuses the step, or it is cancelled. */
gboolean nomad_operator_act(NomadServer *server, const SimSetup *setup, const SimStep *step,
                            GError **error);

/* Waits for the state that ends the step. Returns FALSE if cancelled. */
gboolean nomad_operator_wait(NomadServer *server, const SimStep *step);

/* What the built-in driver remembers, and its parts. For this folder alone. */
#pragma once

#include "plugin/created_names.h"
#include "plugin/simulated/simulated.h"

typedef struct {
  SimWorld *world;
  SimCreatedNames names;
  /* The SimRequest that made a SimBacking, attached a SimVolumeOnNode or mounted a SimMount. What
   * the scenario or a fixture declared has none. */
  GHashTable *origins;
  GHashTable *busy; /* The SimCallInfo of each controller call that a strict driver has admitted. */
} SimSimulated;

/* Each returns FALSE if it has refused the call. */
gboolean sim_simulated_check_arguments(const SimSimulated *driver, SimDriverCall *call);
gboolean sim_simulated_check_strictly(const SimSimulated *driver, SimDriverCall *call);
gboolean sim_simulated_serve_controller(SimSimulated *driver, SimDriverCall *call);
gboolean sim_simulated_serve_node(SimSimulated *driver, SimDriverCall *call);

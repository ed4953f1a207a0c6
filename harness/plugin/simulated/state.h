/* What the built-in driver remembers, and its parts. For this folder alone. */
#pragma once

#include "plugin/simulated/simulated.h"

typedef struct {
  SimWorld *world;
  GHashTable *created;  /* Name to SimBacking. */
  GHashTable *expected; /* Name to the SimVolume that is about to be created under it. */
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

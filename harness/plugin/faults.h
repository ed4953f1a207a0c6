/* Making the plugin fail and hold calls. */
#pragma once

#include "plugin/plugin.h"

/* How the text of the SIM_EVENT_FAULT ends when a held call is let go. */
#define SIM_RELEASED "is released"

typedef struct SimPluginCall SimPluginCall;

/* It lives as long as the world. */
typedef struct {
  const SimStep *step; /* A `fail` or a `hold`. */
  guint64 passed;      /* Matching calls let through, up to the step's `skip`. */
  guint64 fired;
  gboolean armed;
  guint number; /* In order of arming. */
  GQueue held;  /* Of SimPluginCall: those that it parks now. */
  GList link;
} SimCallFault;

SimCallFault *sim_plugin_arm(SimPlugin *plugin, const SimStep *step);

/* Also lets go the calls that it holds. */
void sim_plugin_disarm(SimPlugin *plugin, SimCallFault *fault);

/* Lets go the held calls that `selector` picks, and returns how many. */
guint sim_plugin_release(SimPlugin *plugin, const SimSelector *selector);

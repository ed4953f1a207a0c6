/* A user's own CSI driver, as its description file gives it. Only --driver leads to one: a scenario
 * cannot. */
#pragma once

#include "base/redact.h"
#include "base/units.h"

typedef struct {
  SimStrings words;    /* Empty if there is no such command. */
  const char *program; /* What the first word names: absolute, and free of symlinks. */
  const char *problem; /* Why that cannot be run, or NULL. */
} SimDriverCommand;

/* Commands, `env` and `files` may hold variables. */
typedef struct {
  const char *file;   /* As the user named it. */
  const char *folder; /* The one that holds it; absolute. */

  SimDriverCommand command;
  SimDriverCommand controller;
  SimDriverCommand upgrade_from;
  SimMap env;
  SimMap files;
  SimStrings show; /* Absolute. */
  gboolean shares_state;
  SimDuration timeout;

  SimMap parameters;
  SimMap secrets;
  SimSecrets hidden; /* What no report or log may show. */
} SimDriverSpec;

typedef enum {
  SIM_VARIABLE_SOCKET,
  SIM_VARIABLE_NODE,
  SIM_VARIABLE_STATE,
  SIM_VARIABLE_FILES,
  SIM_VARIABLE_HERE,
  SIM_N_VARIABLES,
} SimVariable;

extern const char *const sim_variable_names[SIM_N_VARIABLES];

/* Returns a new string with each "${NAME}" replaced by its value, and "$${" by "${". If a name is
 * unknown it returns NULL, and points `out_unknown`, unless that is NULL, at the "${". */
char *sim_variables_expand(const char *text, const char *const values[SIM_N_VARIABLES],
                           const char **out_unknown);

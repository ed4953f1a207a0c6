/* What a run makes of the log of one of a system's Go programs: notes in the timeline, and crashes.
 */
#pragma once

#include "world/world.h"

typedef struct {
  SimWorld *world;
  const SimNode *node; /* Or NULL. */
  const char *name;    /* Such as "client". */

  const char *panic; /* The first line of the one that ends the program, or NULL. */
  gboolean met_machine_limit;
  guint step;
  GHashTable *noted; /* In that step. */
} SimProgramLog;

/* Borrows `name`. */
void sim_program_log_init(SimProgramLog *log, SimWorld *world, const SimNode *node,
                          const char *name);
void sim_program_log_clear(SimProgramLog *log);

/* Puts the start of an error in the timeline, unless this step has had it, or many others. */
void sim_program_log_note(SimProgramLog *log, const char *text);

/* Looks at each line for a panic. */
void sim_program_log_scan(SimProgramLog *log, const char *line);

/* The SimCrashFunc of the program whose SimProgramLog this is. A failure to start the cluster is no
 * crash, nor is one for which the log blames the machine. */
gboolean sim_program_log_report_crash(gpointer data, const char *how);

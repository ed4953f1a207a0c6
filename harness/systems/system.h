/* An orchestrator: its words, its model, and the way to run its binaries. */
#pragma once

#include "systems/engine.h"

typedef struct SimLayout SimLayout;

typedef struct {
  SimEngine engine;

  const char *option;  /* "nomad" gives --nomad and --old-nomad. */
  const char *program; /* What `doctor` looks for in PATH. */
  /* The options name a folder that holds `program` and others, rather than one file. */
  gboolean takes_folder;
  const char *source; /* Where to get them, as a clause, or NULL. */
  gboolean rootless;  /* They must run in a sandbox that is; see sandbox/sandbox.h. */

  /* With `takes_folder`: returns a new list of the files that a run needs to see. */
  GStrv (*list_programs)(const char *folder);

  /* Asks what is at `path` for its release. Fails if it is missing or is something else. */
  gboolean (*probe)(const char *path, SimVersion *out_version, GError **error);

  /* Why no binaries can run the scenario, as a clause, or NULL. */
  const char *(*unsupported)(const SimScenario *scenario);

  /* Together they say how many runs fit in memory. */
  guint (*count_processes)(const SimScenario *scenario);
  guint64 bytes_per_process; /* On average. */
} SimRealEngine;

/* It has at least one of the two engines. */
typedef struct {
  const SimDialect *dialect;
  const SimEngine *model;    /* Or NULL. */
  const SimRealEngine *real; /* Or NULL. */
  const SimLayout *layout;   /* For `diagnose`; see evidence/layout.h. Or NULL. */

  /* Whether a volume needs its mounts and attachments until it is deleted, not just while a job
   * uses it. */
  gboolean keeps_volumes_mounted;

  /* It obeys CSI by construction, and is there to test a driver. The simulated one is then strict.
   */
  gboolean tests_driver;
} SimSystem;

/* Returns the one of `systems`, which is NULL-terminated, with this name, in any letter case, or
 * NULL. */
const SimSystem *sim_system_find(const SimSystem *const *systems, const char *name);

/* "BIN" or "DIR", for the value of its options. */
const char *sim_real_engine_operand(const SimRealEngine *real);

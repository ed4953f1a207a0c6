/* The one part that differs between runs: the orchestrator, as a model or as a real binary.
 *
 * An engine sees the cluster and the steps meant for it, and never a scenario's name, expectations
 * or known bugs. It drives the plugin, and reports allocations, tasks and claims to the world. */
#pragma once

#include "plugin/plugin.h"

/* A real program, and the release that it says it is. */
typedef struct {
  const char *path;
  SimVersion version;
} SimBinary;

typedef SIM_LIST(const SimBinary) SimBinaries;

/* It, and all that it points to, outlives the engine. */
typedef struct {
  SimWorld *world;
  SimPlugin *plugin; /* Not yet started on any node. */
  SimVersion version;
  SimOverrides overrides;    /* They hold for every release in the cluster. */
  const SimFixture *fixture; /* Its directories, mounts and attachments are in place already. */
  SimBinaries binaries;      /* For a real engine: the one under test, then those for old nodes. */
  const char *log_dir;       /* For a real engine: a writable folder for its logs, or NULL. */
} SimSetup;

/* The switches of `release`, with the scenario's overrides. A release that is not set, as on a node
 * that is not pinned or in an `upgrade` without `to`, is the one under test. */
SimSwitches sim_setup_switches(const SimSetup *setup, const SimDialect *dialect,
                               const SimVersion *release);

/* All but `create` and `free` run on fibers, and may wait. */
typedef struct {
  const char *name; /* "model" or "real" */
  SimClock clock;

  gpointer (*create)(const SimSetup *setup);

  /* Brings up the cluster, with the plugin healthy and the initial volumes known. */
  gboolean (*start)(gpointer self, GError **error);

  /* Issues a step for which sim_verb_is_for_system() holds, and returns with the system's answer:
   * SIM_ERROR_REFUSED fails just the step, SIM_ERROR_UNSUPPORTED skips the run, and any other error
   * ends it. It has a fiber of its own, so later steps go on while it waits for a held call. */
  gboolean (*issue)(gpointer self, const SimStep *step, GError **error);

  /* Waits for the end of a step that lasts beyond its answer, such as a restart until the plugin is
   * healthy. It must give up if that can never come. Called for every step that was accepted, with
   * errors as for `issue`. May be NULL. */
  gboolean (*finish)(gpointer self, const SimStep *step, GError **error);

  /* Waits until the system is at rest, or until `*enough` if that is not NULL, and brings the world
   * up to date. NULL on a model, where the scheduler knows. */
  gboolean (*settle)(gpointer self, const gboolean *enough, GError **error);

  /* On a model, lets the time pass that binaries need to be seen at rest after a step, so that
   * timers fire among the same steps on both. Returns FALSE if cancelled. May be NULL. */
  gboolean (*pause)(gpointer self);

  /* Returns new NAME=VALUE entries for the environment of `stagesim shell`. May be NULL. */
  GStrv (*environment)(gpointer self);

  /* Cancels its scopes and frees it. Fibers inside the functions above have unwound by then. */
  void (*free)(gpointer self);
} SimEngine;

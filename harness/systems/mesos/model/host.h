/* What the code inside an agent sees of the machine and the process that it runs in.
 *
 * Throughout the model, something that Mesos would report as a failure is SIM_ERROR_REFUSED. */
#pragma once

#include "base/error.h"
#include "plugin/plugin.h"
#include "systems/mesos/model/catalog.h"
#include "systems/mesos/switches.h"

typedef enum {
  MESOS_HALT_AGENT,    /* An assertion failed, and the process is gone. */
  MESOS_HALT_PROVIDER, /* The provider gave up, and the agent goes on without it. */
} MesosHalt;

typedef struct {
  SimWorld *world;
  SimSched *sched;
  SimPlugin *plugin;
  SimNode *node;
  MesosCatalog *catalog;

  SimSwitches switches;
  const char *boot_id;

  SimScope *machine; /* Ends with the power. */
  SimScope *process; /* Ends with the provider. */
  SimCond plugin_started;
  GHashTable *unsynced; /* Path to the checkpoint that the kernel has yet to write back. */

  /* Cancels `process`, and with it the caller. */
  void (*halt)(gpointer data, MesosHalt what, const char *why);
  gpointer data;
} MesosHost;

static inline gboolean mesos_has(const MesosHost *host, MesosSwitch which) {
  return sim_switch_is_on(host->switches, which);
}

/* Adds to the timeline, unless the caller was cancelled. `entry` may be NULL. */
void mesos_note(const MesosHost *host, const MesosEntry *entry, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Kills the agent, unless the caller was cancelled already. Sets `error` and returns FALSE. */
gboolean mesos_abort(MesosHost *host, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets `error` to a failure that ends with the text of `errnum`, and returns FALSE. */
gboolean mesos_fail_errno(GError **error, int errnum, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets `error` and returns FALSE, for a wait that was cancelled. */
gboolean mesos_cancelled(GError **error);

/* As Mesos tests it: a path that gives any error does not exist. */
gboolean mesos_exists(const MesosHost *host, const char *path);

/* Gives the IDs that the names in `dir` encode, leaving out names that do not end in `suffix`. A
 * missing directory is an empty one. */
GPtrArray *mesos_list_ids(const MesosHost *host, const char *dir, const char *suffix,
                          GError **error);

typedef gboolean (*MesosJobFunc)(gpointer item, gpointer data, GError **error);

/* Calls `func` for all `items` at once, on fibers of the process, and waits for them or for the
 * first failure. The caller must be on such a fiber too, and `data` must outlive all of them. */
gboolean mesos_for_all(MesosHost *host, const GPtrArray *items, MesosJobFunc func, gpointer data,
                       GError **error);

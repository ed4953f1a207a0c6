/* One life of the storage local resource provider: from recovery until its agent stops. */
#pragma once

#include "systems/mesos/model/disks.h"
#include "systems/mesos/model/isolator.h"

typedef struct {
  MesosHost *host;
  MesosManager manager;
  MesosIsolator isolator;
  MesosDisks disks;

  gboolean ready;
  guint version; /* Of its resources. An operation on an offer of an older one is dropped. */

  /* CREATE_DISK and DESTROY_DISK never run beside a reconciliation. */
  guint n_converting;
  SimCond converted;
  gboolean reconciling;
  gboolean reconcile_again;
  gboolean polling; /* The periodic reconciliation is the one under way. */
  guint n_incoming; /* Operations on their way from the master. */
} MesosProvider;

MesosProvider *mesos_provider_new(MesosHost *host);

/* The host's process must have been cancelled. */
void mesos_provider_free(MesosProvider *provider);

/* Recovers volumes and disks, replays operations, reconciles, and becomes ready. */
gboolean mesos_provider_recover(MesosProvider *provider, GError **error);

/* Starts an operation that was made on an offer of `version`, or fails if it is dropped. Its result
 * goes to mesos_entry_answer(). Never waits. */
gboolean mesos_provider_submit(MesosProvider *provider, MesosEntry *entry,
                               const MesosOperation *operation, guint version, GError **error);

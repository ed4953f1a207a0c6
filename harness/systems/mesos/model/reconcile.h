/* Brings a provider's resources in line with the volumes and capacity that the plugin reports. */
#pragma once

#include "systems/mesos/model/provider.h"

#define MESOS_RECONCILE_INTERVAL (10 * SIM_SECOND)

/* The reconciliation that ends recovery. It starts the periodic ones. */
gboolean mesos_reconcile_first(MesosProvider *provider, GError **error);

/* Reconciles once the disk operations under way have ended. New ones are dropped meanwhile. */
void mesos_reconcile_soon(MesosProvider *provider);

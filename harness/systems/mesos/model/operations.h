/* CREATE_DISK, DESTROY_DISK, and the CREATE and DESTROY of a persistent volume. */
#pragma once

#include "systems/mesos/model/provider.h"

/* Makes `operation` the disk's pending one, or fails it if its profile or pool will not do. A
 * replay is not checked again, so it does not matter if the profile goes meanwhile. */
gboolean mesos_operation_admit(MesosProvider *provider, MesosDisk *disk,
                               const MesosOperation *operation, GError **error);

/* Carries out the pending operation, saves the result and reports it. An operation that fails has
 * a result too; this fails only if the provider does not live to give one. */
gboolean mesos_operation_apply(MesosProvider *provider, MesosDisk *disk, GError **error);

/* Whether a disk of `type` can hold a persistent volume. */
gboolean mesos_check_persistent(const MesosHost *host, MesosDiskType type, GError **error);

/* Makes a persistent volume on the disk, unless it has one. */
gboolean mesos_operation_persist(MesosProvider *provider, MesosDisk *disk, GError **error);

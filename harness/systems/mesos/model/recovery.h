/* How a volume manager picks up after a restart or a reboot. */
#pragma once

#include "systems/mesos/model/manager.h"

/* Loads every checkpoint, allows for a reboot, publishes the volumes that must be, and removes the
 * mount directories of all that it does not know. */
gboolean mesos_manager_recover(MesosManager *manager, GError **error);

/* Reading the lines that Kubernetes's programs log. */
#pragma once

#include "base/units.h"

/* If the line is an error about a volume, returns a new string of its message, without the times
 * that would make each repeat differ. Otherwise NULL. */
char *kube_klog_volume_error(const char *line);

/* If the line says that kubelet backs off because a volume is not yet listed as attached or in use,
 * which is part of any pod's start, returns for how long. Otherwise 0. */
SimDuration kube_klog_recheck_delay(const char *line);

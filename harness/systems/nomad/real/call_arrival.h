/* What happens to a real CSI call before the plugin sees it. */
#pragma once

#include "csi/csi.h"

/* A CsiEndpoint's `before_call`, whose data is the NomadRealCluster. */
void nomad_real_admit_call(const SimRequest *request, gpointer data);

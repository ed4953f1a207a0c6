/* What the CSI specification demands of a request, whatever the plugin and its state. */
#pragma once

#include "csi/csi.h"

/* The first required field that it lacks, such as "a target path"; or NULL. */
const char *sim_request_missing_field(const SimRequest *request);

/* The first limit on size or characters that it breaks, such as "a name of over 128 bytes"; or
 * NULL. IDs are left out: the plugin chose those. */
const char *sim_request_broken_limit(const SimRequest *request);

/* Whether the call creates, attaches, stages or publishes; and whether it undoes one of those. */
gboolean sim_call_is_setup(SimCall call);
gboolean sim_call_is_teardown(SimCall call);

/* Whether CSI forbids sending the call again, unchanged, after this answer. */
gboolean sim_code_forbids_retry(SimCall call, SimCode code);

/* The JSON that Nomad's command line prints for allocations, volumes, jobs and nodes. */
#pragma once

#include <json-glib/json-glib.h>

#include "evidence/cluster_records.h"

/* As SimLayout's `read_json`. It keeps names, states and claims: no secret, context or address. */
gboolean nomad_cli_json_read(SimClusterRecords *records, JsonObject *object);

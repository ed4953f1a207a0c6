/* The server's record of the plugin, which is made of what clients report. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The best that the part is on any node. */
NomadHealth nomad_plugin_record_health(const NomadServer *server, SimPluginPart part);

/* The record goes with the plugin's last allocation. The second fails if it has. */
gboolean nomad_plugin_record_exists(const NomadServer *server);
gboolean nomad_plugin_record_require(const NomadServer *server, GError **error);

/* Each makes the record if there is none, and then it knows nothing of the plugin: before an
 * allocation is placed, or when an operator runs or stops one of the plugin's jobs. */
void nomad_plugin_record_open_for_alloc(NomadServer *server);
void nomad_plugin_record_open_for_job(NomadServer *server);

/* Deletes it if no allocation keeps it. */
void nomad_plugin_record_collect(NomadServer *server);

/* Enters what a node's client has said of its two parts. */
void nomad_plugin_record_update(NomadNode *node, NomadHealth plugin, NomadHealth controller);

/* What the server asks of a client. Each is an RPC that fails if the agent is not running. */
#pragma once

#include "nomad/protocol.h"

/* Passes `request`, whose strings must live as long as the world, to the client's controller.
 * Fails with NOMAD_ERROR_RETRY if it has none. Whatever the plugin answers is a success. */
gboolean nomad_client_call_controller(NomadClient *client, const SimRequest *request,
                                      SimResponse *out_response, GError **error);

/* Neither knows the job's mount options. */
gboolean nomad_client_unmount(NomadClient *client, const NomadVolumeRef *ref, const SimAlloc *alloc,
                              const NomadUsage *usage, GError **error);
gboolean nomad_client_expand(NomadClient *client, const NomadVolumeRef *ref, const SimAlloc *alloc,
                             const NomadUsage *usage, guint64 capacity, GError **error);

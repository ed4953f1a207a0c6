/* The Nomad server, as its clients and the engine see it. */
#pragma once

#include "nomad/protocol.h"
#include "nomad/rpc.h"

/* Makes one that is leading, and knows of no client or volume yet. */
NomadServer *nomad_server_new(SimWorld *world, SimSwitches switches);

/* Every fiber that could call it must have been cancelled, its own with nomad_server_halt(). */
void nomad_server_free(NomadServer *server);
void nomad_server_halt(NomadServer *server);

/* Ends the leader wherever it is, and with it the requests that it was serving. Calls that have
 * reached a plugin go on. A new leader steps up after an election. */
void nomad_server_fail_over(NomadServer *server);

/* Returns FALSE if the fiber is cancelled first. The second also takes the time of a request. */
gboolean nomad_server_wait_for_leader(NomadServer *server);
gboolean nomad_server_reach(NomadServer *server);

/* An RPC to the leader. It waits out an election, but fails while the server is restarting. */
gboolean nomad_server_serve(NomadServer *server, NomadHandler handler, gpointer args, gsize size,
                            GError **error);

/* A client's requests about volumes, each such an RPC. */
gboolean nomad_server_claim(NomadServer *server, NomadAlloc *alloc, const SimUse *use,
                            NomadGrant *out_grant, GError **error);
gboolean nomad_server_release(NomadServer *server, NomadAlloc *alloc, SimVolume *volume,
                              gboolean read_only, GError **error);

/* Adds a client whose plugin is healthy already. */
void nomad_server_join(NomadServer *server, NomadClient *client);

/* The node's heartbeats stop, until it next reports. */
void nomad_server_lose_contact(NomadServer *server, const SimNode *node);

/* What a client says and asks once it has reached the server. None of these waits. */
void nomad_server_report_node(NomadServer *server, const SimNode *node, NomadHealth plugin);
void nomad_server_report_status(NomadServer *server, NomadAlloc *alloc, NomadStatus status);
gboolean nomad_server_next_order(NomadServer *server, const SimNode *node, NomadOrder *out_order);
guint nomad_server_plugin_alloc(const NomadServer *server, const SimNode *node);

/* Waits until the server knows that the allocation has ended. Returns FALSE if cancelled. */
gboolean nomad_server_wait_for_end(NomadServer *server, NomadAlloc *alloc);

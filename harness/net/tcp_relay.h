/* Passes TCP connections from one port of the loopback to another, as a network that can be cut. */
#pragma once

#include "fiber/sched.h"

typedef struct SimTcpRelay SimTcpRelay;

SimTcpRelay *sim_tcp_relay_new(SimSched *sched, guint from_port, guint to_port, GError **error);
void sim_tcp_relay_free(SimTcpRelay *relay);

/* While it is cut nothing passes, and no side is told. What was sent arrives afterwards, on the
 * connections that neither side has given up by then. */
void sim_tcp_relay_cut(SimTcpRelay *relay, gboolean cut);

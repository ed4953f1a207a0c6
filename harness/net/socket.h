/* Loopback TCP for fibers. */
#pragma once

#include "fiber/sched.h"

/* Each returns a socket on `port`, or -1. */
int sim_socket_listen(guint port, GError **error);
int sim_socket_connect(guint port, GError **error);

/* Waits until `fd` can be read, for at most `timeout` or SIM_FOREVER. */
SimWake sim_socket_wait(SimSched *sched, int fd, SimDuration timeout);

/* Sends everything. Returns FALSE if the peer has gone or the fiber is cancelled. */
gboolean sim_socket_send(SimSched *sched, int fd, gconstpointer bytes, gsize size);

/* The inode of the socket at the other end of a connection, or 0 if that has gone. */
guint64 sim_socket_peer_inode(int fd);

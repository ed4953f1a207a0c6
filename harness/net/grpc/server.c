#include "net/grpc/server.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "base/error.h"
#include "net/grpc/call.h"

struct GrpcServer {
  SimSched *sched;
  GrpcService service;
  char *path;
  int fd;
  guint watch;
  GQueue peers;
};

typedef struct {
  GrpcServer *server;
  GList link;
  int fd;
  guint watch;
  GIOCondition watching;
  GrpcConnection *connection;
  GByteArray *unsent;
} Peer;

static gboolean on_peer_ready(int fd, GIOCondition condition, gpointer data);

static void peer_watch(Peer *peer, GIOCondition condition) {
  if (peer->watching == condition)
    return;
  g_clear_handle_id(&peer->watch, g_source_remove);
  peer->watching = condition;
  peer->watch = g_unix_fd_add(peer->fd, condition, on_peer_ready, peer);
}

static void peer_free(Peer *peer) {
  g_queue_unlink(&peer->server->peers, &peer->link);
  grpc_connection_free(peer->connection);
  g_clear_handle_id(&peer->watch, g_source_remove);
  g_byte_array_unref(peer->unsent);
  close(peer->fd);
  g_free(peer);
}

static gboolean peer_read(Peer *peer) {
  return grpc_session_read(peer->connection->session, peer->fd);
}

static gboolean peer_write(Peer *peer) {
  gboolean open = grpc_connection_drain(peer->connection, peer->unsent);
  return grpc_socket_write(peer->fd, peer->unsent) && (open || peer->unsent->len > 0);
}

/* It does not wait for a client that has stopped reading. */
static void peer_shut_down(Peer *peer) {
  grpc_connection_go_away(peer->connection, peer->unsent);
  peer_write(peer);
  peer_free(peer);
}

static gboolean on_peer_ready(int fd G_GNUC_UNUSED, GIOCondition condition, gpointer data) {
  Peer *peer = data;
  if (((condition & ~G_IO_OUT) != 0 && !peer_read(peer)) || !peer_write(peer))
    peer_free(peer);
  else /* A client that does not read is not read from, which bounds what it can make us hold. */
    peer_watch(peer, peer->unsent->len > 0 ? G_IO_OUT : G_IO_IN);
  return G_SOURCE_CONTINUE;
}

static void on_output(gpointer data) {
  Peer *peer = data;
  peer_watch(peer, peer->watching | G_IO_OUT);
}

static gboolean on_accept(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data) {
  GrpcServer *server = data;
  int accepted = accept4(fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
  if (accepted < 0 && sim_errno_is_shortage(errno)) {
    GError *error = NULL;
    sim_fail_errno(&error, errno, "cannot accept a connection on %s", server->path);
    sim_sched_abort(server->sched, error);
  }
  if (accepted < 0)
    return G_SOURCE_CONTINUE;

  Peer *peer = g_new(Peer, 1);
  *peer = (Peer){.server = server, .link.data = peer, .fd = accepted};
  peer->unsent = g_byte_array_new();
  peer->connection = grpc_connection_new(server->sched, &server->service, on_output, peer);
  g_queue_push_tail_link(&server->peers, &peer->link);
  peer_watch(peer, G_IO_IN | G_IO_OUT);
  return G_SOURCE_CONTINUE;
}

static void remove_if_stale(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0 || !S_ISSOCK(status.st_mode))
    return;
  int fd = grpc_socket_connect(path);
  if (fd >= 0)
    close(fd);
  else if (errno == ECONNREFUSED)
    unlink(path);
}

static int listen_on(const char *path, GError **error) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path) {
    sim_fail(error, SIM_ERROR_INVALID, "cannot listen on %s: a socket's path has at most %zu bytes",
             path, sizeof address.sun_path - 1);
    return -1;
  }
  remove_if_stale(path);

  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (fd >= 0 && bind(fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
      listen(fd, SOMAXCONN) == 0)
    return fd;
  sim_fail_errno(error, errno, "cannot listen on %s", path);
  if (fd >= 0)
    close(fd);
  return -1;
}

GrpcServer *grpc_server_new(SimSched *sched, const char *path, GrpcService service,
                            GError **error) {
  int fd = listen_on(path, error);
  if (fd < 0)
    return NULL;
  GrpcServer *server = g_new(GrpcServer, 1);
  *server = (GrpcServer){.sched = sched, .service = service, .path = g_strdup(path), .fd = fd};
  server->watch = g_unix_fd_add(fd, G_IO_IN, on_accept, server);
  return server;
}

void grpc_server_free(GrpcServer *server) {
  if (server == NULL)
    return;
  while (!g_queue_is_empty(&server->peers))
    peer_shut_down(g_queue_peek_head(&server->peers));
  g_source_remove(server->watch);
  close(server->fd);
  unlink(server->path);
  g_free(server->path);
  g_free(server);
}

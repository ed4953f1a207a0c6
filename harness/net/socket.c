#include "net/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <glib-unix.h>
#include <netinet/tcp.h>

#include "base/error.h"

typedef struct {
  SimSched *sched;
  SimCond ready;
} Waiter;

static struct sockaddr_in loopback(guint port) {
  return (struct sockaddr_in){
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

/* An accepted socket inherits the option. */
static int new_socket(int flags) {
  int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
  if (fd >= 0)
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  return fd;
}

static int fail(int fd, GError **error, const char *action, guint port) {
  sim_fail_errno(error, errno, "cannot %s port %u", action, port);
  if (fd >= 0)
    close(fd);
  return -1;
}

int sim_socket_listen(guint port, GError **error) {
  struct sockaddr_in address = loopback(port);
  int fd = new_socket(SOCK_NONBLOCK);
  if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) != 0 ||
      listen(fd, SOMAXCONN) != 0)
    return fail(fd, error, "listen on", port);
  return fd;
}

/* On loopback the kernel completes or refuses a connection at once. */
int sim_socket_connect(guint port, GError **error) {
  struct sockaddr_in address = loopback(port);
  int fd = new_socket(0);
  if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
    return fail(fd, error, "connect to", port);
  return fd;
}

static gboolean on_ready(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                         gpointer data) {
  Waiter *waiter = data;
  sim_cond_signal(&waiter->ready);
  return G_SOURCE_CONTINUE;
}

static SimWake wait_for(SimSched *sched, int fd, GIOCondition condition, SimDuration timeout) {
  Waiter waiter = {sched};
  guint watch = g_unix_fd_add(fd, condition, on_ready, &waiter);
  SimWake wake = sim_cond_wait(sched, &waiter.ready, timeout);
  g_source_remove(watch);
  return wake;
}

SimWake sim_socket_wait(SimSched *sched, int fd, SimDuration timeout) {
  return wait_for(sched, fd, G_IO_IN, timeout);
}

gboolean sim_socket_send(SimSched *sched, int fd, gconstpointer bytes, gsize size) {
  for (gsize sent = 0; sent < size;) {
    ssize_t more = send(fd, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (more >= 0)
      sent += (gsize)more;
    else if (errno != EAGAIN || wait_for(sched, fd, G_IO_OUT, SIM_FOREVER) != SIM_WOKEN)
      return FALSE;
  }
  return TRUE;
}

guint64 sim_socket_peer_inode(int fd) {
  struct sockaddr_in own = {0};
  struct sockaddr_in peer = {0};
  g_autofree char *table = NULL;
  if (getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own}) != 0 ||
      getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) != 0 ||
      !g_file_get_contents("/proc/self/net/tcp", &table, NULL, NULL))
    return 0;

  /* Both addresses, then the state, the queues, a timer, retransmits, the user and a timeout. */
  g_autofree char *pattern = g_strdup_printf(":%04X \\w+:%04X(?: +\\S+){6} +([1-9]\\d*)",
                                             ntohs(peer.sin_port), ntohs(own.sin_port));
  g_autoptr(GRegex) row = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *inode =
      g_regex_match(row, table, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  return inode != NULL ? g_ascii_strtoull(inode, NULL, 10) : 0;
}

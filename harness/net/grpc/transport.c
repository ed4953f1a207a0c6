#include "net/grpc/transport.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

nghttp2_nv grpc_header(const char *name, const char *value) {
  return (nghttp2_nv){(guint8 *)name, (guint8 *)value, strlen(name), strlen(value)};
}

gboolean grpc_session_drain(nghttp2_session *session, GByteArray *out) {
  const guint8 *bytes = NULL;
  ssize_t size = 0;
  while ((size = nghttp2_session_mem_send(session, &bytes)) > 0)
    g_byte_array_append(out, bytes, (guint)size);
  return size == 0 && (nghttp2_session_want_read(session) || nghttp2_session_want_write(session));
}

int grpc_socket_connect(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path) {
    errno = ENAMETOOLONG;
    return -1;
  }
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (fd < 0 || connect(fd, (const struct sockaddr *)&address, sizeof address) == 0)
    return fd;
  int errnum = errno;
  close(fd);
  errno = errnum;
  return -1;
}

static gboolean is_transient(int errnum) {
  return errnum == EAGAIN || errnum == EINTR;
}

gboolean grpc_session_read(nghttp2_session *session, int fd) {
  guint8 buffer[16 * 1024];
  ssize_t size = read(fd, buffer, sizeof buffer);
  if (size < 0)
    return is_transient(errno);
  return size > 0 && nghttp2_session_mem_recv(session, buffer, (size_t)size) >= 0;
}

gboolean grpc_socket_write(int fd, GByteArray *unsent) {
  if (unsent->len == 0)
    return TRUE;
  ssize_t size = send(fd, unsent->data, unsent->len, MSG_NOSIGNAL);
  if (size < 0)
    return is_transient(errno);
  g_byte_array_remove_range(unsent, 0, (guint)size);
  return TRUE;
}

/* Private to this folder: what the client and the server both do with HTTP/2 and its socket. */
#pragma once

#include <glib.h>
#include <nghttp2/nghttp2.h>

/* Borrows both strings. */
nghttp2_nv grpc_header(const char *name, const char *value);

/* Appends what is due to the peer to `out`. Returns FALSE if nothing more will follow. */
gboolean grpc_session_drain(nghttp2_session *session, GByteArray *out);

/* Returns a socket that does not block, or -1 with errno set. */
int grpc_socket_connect(const char *path);

/* Each moves what it can without waiting, and returns FALSE if the connection has ended. */
gboolean grpc_session_read(nghttp2_session *session, int fd);
gboolean grpc_socket_write(int fd, GByteArray *unsent);

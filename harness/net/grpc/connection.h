/* The server's side of one gRPC connection, as bytes in and bytes out. */
#pragma once

#include "net/grpc/service.h"

typedef struct GrpcConnection GrpcConnection;

/* Says that a handler has made output. It must leave the connection alone until that handler's
 * fiber has waited or ended. */
typedef void (*GrpcOutputFunc)(gpointer data);

/* Borrows `service`. `on_output` may be NULL. */
GrpcConnection *grpc_connection_new(SimSched *sched, const GrpcService *service,
                                    GrpcOutputFunc on_output, gpointer data);

/* Cancels its calls. */
void grpc_connection_free(GrpcConnection *connection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrpcConnection, grpc_connection_free)

/* Takes bytes from the client. Returns FALSE if they are not HTTP/2. */
gboolean grpc_connection_receive(GrpcConnection *connection, const guint8 *bytes, gsize size);

/* Appends what is due to the client to `out`. Returns FALSE if nothing more will follow. */
gboolean grpc_connection_drain(GrpcConnection *connection, GByteArray *out);

/* Appends the last bytes before a shutdown: what is due, and a GOAWAY. From that the client knows
 * which of its calls never arrived, and are safe to make again. */
void grpc_connection_go_away(GrpcConnection *connection, GByteArray *out);

/* A gRPC server on a Unix socket. It needs the real clock, whose loop serves its sockets. */
#pragma once

#include "net/grpc/service.h"

typedef struct GrpcServer GrpcServer;

/* Listens on `path`. A socket that nobody listens on is replaced; any other file is an error. */
GrpcServer *grpc_server_new(SimSched *sched, const char *path, GrpcService service, GError **error);

/* Sends each client a GOAWAY, cancels the calls in flight, and removes the socket. */
void grpc_server_free(GrpcServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrpcServer, grpc_server_free)

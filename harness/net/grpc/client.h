/* A gRPC client on a Unix socket, for unary calls. It never waits: the default GMainContext serves
 * its socket. Messages are bytes, without gRPC's prefix. */
#pragma once

#include "fiber/sched.h"
#include "net/grpc/frame.h"

typedef struct GrpcClient GrpcClient;

/* One call. Its results are set once it has `ended`. */
typedef struct {
  gboolean ended;
  SimCond end;
  SimCode code;
  char *message;    /* Valid UTF-8. Never NULL when `code` is not OK. */
  GBytes *response; /* NULL unless `code` is OK. */
  gboolean cut_off; /* The connection ended first, so the code is not the server's. */
} GrpcExchange;

/* Returns NULL, with errno set, if nothing listens on `path`. */
GrpcClient *grpc_client_connect(const char *path);

/* Cuts off its exchanges, which their owners still have to free. */
void grpc_client_free(GrpcClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrpcClient, grpc_client_free)

/* Whether it can take another call. */
gboolean grpc_client_is_open(const GrpcClient *client);

/* `method` is such as "/csi.v1.Node/NodeStageVolume". */
GrpcExchange *grpc_client_call(GrpcClient *client, const char *method, GBytes *request);

/* One that has not ended goes on in the server, unheard. */
void grpc_exchange_free(GrpcExchange *exchange);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrpcExchange, grpc_exchange_free)

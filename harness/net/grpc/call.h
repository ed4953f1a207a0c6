/* Private to this folder: one call, which is one HTTP/2 stream. */
#pragma once

#include "net/grpc/connection.h"
#include "net/grpc/transport.h"

struct GrpcConnection {
  SimSched *sched;
  const GrpcService *service;
  nghttp2_session *session;
  GQueue calls;
  GrpcOutputFunc on_output;
  gpointer data;
};

GrpcCall *grpc_call_new(GrpcConnection *connection, gint32 stream);

/* Cancels the handler. For when the stream has closed, so never called on the handler's fiber. */
void grpc_call_free(GrpcCall *call);

/* The parts of the request, in the order in which they arrive. */
void grpc_call_on_header(GrpcCall *call, const char *name, const char *value);
void grpc_call_on_headers_end(GrpcCall *call);
void grpc_call_on_data(GrpcCall *call, const guint8 *chunk, gsize size);
void grpc_call_on_request_end(GrpcCall *call);

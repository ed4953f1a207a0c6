/* What a gRPC server offers, and how a handler answers. */
#pragma once

#include "fiber/sched.h"
#include "net/grpc/frame.h"

typedef struct GrpcCall GrpcCall;

/* Runs on a fiber of its own, which is cancelled if the client gives up, the deadline passes or the
 * connection ends. The call ends when it returns: with OK, unless it has failed the call. A unary
 * handler sends one message and a streaming one any number. It must not free its own server. */
typedef void (*GrpcHandler)(GrpcCall *call, gconstpointer request, gpointer data);

typedef struct {
  const char *path; /* "/csi.v1.Node/NodeStageVolume" */
  const ProtobufCMessageDescriptor *request;
  GrpcHandler handler;
} GrpcMethod;

typedef struct {
  /* NULL-terminated tables, each ended by a method without a path. */
  const GrpcMethod *const *tables;
  gpointer data;
  const GrpcMethod *fallback; /* Takes calls that no table has. Without one they are refused. */
} GrpcService;

const char *grpc_call_path(const GrpcCall *call);

/* Returns the request as it came. */
GBytes *grpc_call_encoded_request(const GrpcCall *call);

/* None waits, and all do nothing once the call has ended. */
void grpc_call_send(GrpcCall *call, const ProtobufCMessage *message);
void grpc_call_send_encoded(GrpcCall *call, GBytes *message);
void grpc_call_fail(GrpcCall *call, SimCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

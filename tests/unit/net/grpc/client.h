/* A gRPC client that talks to a connection in memory. For use on a fiber. */
#pragma once

#include "net/grpc/connection.h"

typedef struct Client Client;

/* What has come back on one stream. The client owns it. */
typedef struct {
  gint32 stream;
  int http_status;
  int code; /* -1 until the trailers come. */
  char *message;
  char *accept_encoding;
  GByteArray *body;
  GByteArray *unsent;
} Exchange;

Client *client_new(SimSched *sched, GrpcService service);
void client_free(Client *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Client, client_free)

/* Sends a request, with one more header unless `name` is NULL, and lets the server get as far as it
 * can without time passing. */
Exchange *client_send(Client *client, const char *path, const GByteArray *body, const char *name,
                      const char *value);
Exchange *client_call(Client *client, const char *path, const ProtobufCMessage *request);

void client_cancel(Client *client, const Exchange *exchange);

/* Passes bytes both ways until neither side has more. */
void client_pump(Client *client);

/* Decodes the one message of a call that succeeded. The client owns it. */
gconstpointer client_answer(Client *client, const Exchange *exchange,
                            const ProtobufCMessageDescriptor *type);

/* An HTTP client for fibers. It never blocks the thread, which also serves gRPC. */
#pragma once

#include "fiber/sched.h"

typedef struct SimHttp SimHttp;

typedef struct {
  long status;
  GHashTable *headers; /* By name, in lower case. */
  GString *body;
} SimHttpReply;

void sim_http_reply_free(SimHttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimHttpReply, sim_http_reply_free)

SimHttp *sim_http_new(SimSched *sched, GError **error);

/* No request may be under way. */
void sim_http_free(SimHttp *http);

/* Is not on a fiber, so it must not wait. */
typedef void (*SimHttpLineFunc)(gpointer data, const char *line);

typedef struct {
  const char *method;
  const char *url;
  const char *const *headers; /* NULL-terminated lines of "Name: value"; or NULL. */
  const char *body;           /* Or NULL. */
  SimDuration timeout;        /* Or SIM_FOREVER. */
  gboolean trusts_any_certificate;

  /* If set, takes each line out of the reply's body as it arrives. */
  SimHttpLineFunc on_line;
  gpointer data;
} SimHttpRequest;

/* Sends the request and waits for the reply. Returns NULL if none came. */
SimHttpReply *sim_http_request(SimHttp *http, const SimHttpRequest *request, GError **error);

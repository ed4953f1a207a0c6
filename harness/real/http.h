/* An HTTP client for fibers. It never blocks the thread, which also serves gRPC. */
#pragma once

#include "fiber/sched.h"

typedef struct RealHttp RealHttp;

typedef struct {
  long status;
  guint64 index; /* The X-Nomad-Index header, or 0. */
  GString *body;
} RealReply;

void real_reply_free(RealReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RealReply, real_reply_free)

RealHttp *real_http_new(SimSched *sched, GError **error);

/* No request may be under way. */
void real_http_free(RealHttp *http);

/* Sends a request to `port` on loopback and waits for the reply, for at most `timeout` or
 * SIM_FOREVER. `body` may be NULL. Returns NULL if no reply came. */
RealReply *real_http_request(RealHttp *http, const char *method, guint port, const char *path,
                             const char *body, SimDuration timeout, GError **error);

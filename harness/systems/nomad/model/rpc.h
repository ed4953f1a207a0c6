/* Calls from one agent to another, and their errors. */
#pragma once

#include "csi/csi.h"
#include "fiber/sched.h"

#define NOMAD_ERROR (nomad_error_quark())

typedef enum {
  NOMAD_ERROR_FAILED,
  NOMAD_ERROR_RETRY, /* A claim that fails like this is tried again. */
} NomadError;

GQuark nomad_error_quark(void);

/* Each sets `error` and returns FALSE. The second is for a plugin's answer, which it words as a
 * gRPC client does. */
gboolean nomad_fail(GError **error, NomadError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean nomad_fail_call(GError **error, SimCall call, const SimResponse *response);
gboolean nomad_fail_cancelled(GError **error);

/* The network between one client and the server. All zero is one that works. */
typedef struct {
  gboolean cut;
  GQueue calls; /* Those that wait for an answer over it. */
  SimCond restored;
} NomadLink;

/* Cutting it fails the calls that are under way. Handlers that have begun go on. */
void nomad_link_set_cut(NomadLink *link, gboolean cut);

/* Waits until it works. Returns FALSE if cancelled. */
gboolean nomad_link_wait(SimSched *sched, NomadLink *link);

typedef gboolean (*NomadHandler)(gpointer args, GError **error);

/* Runs `handler` on a fiber of `callee`, with a copy of `args` that is copied back on success.
 *
 * The two sides can die apart. Without its caller the handler goes on, so `args` must not point
 * into the caller's stack; without its handler the call fails. An operator's has no `link`. */
gboolean nomad_rpc(SimSched *sched, NomadLink *link, SimScope *callee, NomadHandler handler,
                   gpointer args, gsize size, GError **error);

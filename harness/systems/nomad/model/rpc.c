#include "systems/nomad/model/rpc.h"

#include "systems/nomad/model/pace.h"

#include <stddef.h>

typedef struct {
  SimSched *sched;
  NomadHandler handler;
  guint sides; /* How many of caller and callee still need this. */
  SimCond answer;
  gboolean answered;
  gboolean cut_off;
  GList in_link;
  GError *error;
  max_align_t args[];
} Call;

G_DEFINE_QUARK(stagesim_nomad_error, nomad_error)

gboolean nomad_fail(GError **error, NomadError code, const char *format, ...) {
  if (error == NULL)
    return FALSE;
  va_list args;
  va_start(args, format);
  g_propagate_error(error, g_error_new_valist(NOMAD_ERROR, (int)code, format, args));
  va_end(args);
  return FALSE;
}

gboolean nomad_fail_call(GError **error, SimCall call, const SimResponse *response) {
  if (error == NULL)
    return FALSE;
  char code[32];
  gsize length = 0;
  const char *name = sim_name_of(&sim_code_names, response->code);
  for (const char *c = name; *c != '\0'; c++)
    if (*c != '_')
      code[length++] = (char)(c == name || c[-1] == '_' ? *c : g_ascii_tolower(*c));
  code[length] = '\0';
  return nomad_fail(error, NOMAD_ERROR_FAILED, "%s: rpc error: code = %s desc = %s",
                    sim_name_of(&sim_call_names, call), code, response->message);
}

gboolean nomad_fail_cancelled(GError **error) {
  return nomad_fail(error, NOMAD_ERROR_FAILED, "the agent is shutting down");
}

void nomad_link_set_cut(NomadLink *link, gboolean cut) {
  link->cut = cut;
  if (!cut) {
    sim_cond_broadcast(&link->restored);
    return;
  }
  SIM_EACH_LINK (Call, call, link->calls) {
    call->cut_off = TRUE;
    sim_cond_signal(&call->answer);
  }
}

gboolean nomad_link_wait(SimSched *sched, NomadLink *link) {
  while (link->cut)
    if (sim_cond_wait(sched, &link->restored, SIM_FOREVER) != SIM_WOKEN)
      return FALSE;
  return TRUE;
}

static void leave(Call *call) {
  if (--call->sides > 0)
    return;
  g_clear_error(&call->error);
  g_free(call);
}

static void serve(gpointer data) {
  Call *call = data;
  if (!nomad_work(call->sched, NOMAD_HOP) || call->cut_off)
    return;
  call->handler(call->args, &call->error);
  call->answered = nomad_work(call->sched, NOMAD_HOP);
}

static void hang_up(gpointer data) {
  Call *call = data;
  sim_cond_signal(&call->answer);
  leave(call);
}

gboolean nomad_rpc(SimSched *sched, NomadLink *link, SimScope *callee, NomadHandler handler,
                   gpointer args, gsize size, GError **error) {
  if (sim_cancelled(sched))
    return nomad_fail_cancelled(error);
  if (link != NULL && link->cut)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "the connection was lost (EOF)");
  Call *call = g_malloc(sizeof(Call) + size);
  *call = (Call){.sched = sched, .handler = handler, .sides = 2, .in_link.data = call};
  memcpy(call->args, args, size);
  sim_spawn(callee, serve, call, hang_up);

  if (link != NULL)
    g_queue_push_tail_link(&link->calls, &call->in_link);
  SimWake wake = sim_cond_wait(sched, &call->answer, SIM_FOREVER);
  if (link != NULL)
    g_queue_unlink(&link->calls, &call->in_link);

  gboolean succeeded = FALSE;
  if (wake == SIM_CANCELLED)
    nomad_fail_cancelled(error);
  else if (!call->answered || call->cut_off)
    nomad_fail(error, NOMAD_ERROR_FAILED, "the connection was lost (EOF)");
  else if (call->error != NULL)
    g_propagate_error(error, g_steal_pointer(&call->error));
  else
    succeeded = TRUE;
  if (succeeded)
    memcpy(args, call->args, size);
  leave(call);
  return succeeded;
}

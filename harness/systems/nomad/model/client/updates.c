#include "systems/nomad/model/client/updates.h"

#include "systems/nomad/model/pace.h"

/* A report that is not urgent is sent only on every fifth tick. */
#define TICKS_PER_ROUTINE_REPORT 5
/* Clients also report what the model leaves out, such as an allocation's health. */
#define OUTAGES_PER_FAILED_REPORT 4

typedef struct {
  NomadRunner *runner;
  NomadStatus status;
} Report;

/* The ticks run all the time, so the first comes at any point of its period. */
static gboolean wait_for_tick(NomadClient *client) {
  SimDuration routine =
      sim_choose_duration(client->sched, 0, TICKS_PER_ROUTINE_REPORT * NOMAD_STATUS_TICK);
  if (!sim_wait_for_batch(client->sched, routine % NOMAD_STATUS_TICK))
    return FALSE;
  for (gint64 ticks = routine / NOMAD_STATUS_TICK; ticks > 0 && !client->report_is_urgent; ticks--)
    if (!sim_wait_for_batch(client->sched, NOMAD_STATUS_TICK))
      return FALSE;
  return TRUE;
}

/* A step waits until the server has heard of each task that it believes to be starting or running,
 * as it does on binaries. */
static gboolean is_awaited(const NomadClient *client) {
  SIM_EACH_LINK (NomadRunner, runner, client->runners) {
    const SimAlloc *alloc = runner->order.sim;
    gboolean is_taken_to_run = alloc->state == SIM_JOB_RUNNING || alloc->state == SIM_JOB_STOPPING;
    if (alloc->state == SIM_JOB_UNKNOWN ||
        (alloc->task_running ? alloc->state == SIM_JOB_PENDING : is_taken_to_run))
      return TRUE;
  }
  return FALSE;
}

/* Reports that fail are tried again on a timer of their own, whatever has got through since. */
static void back_off(NomadClient *client, gboolean failed_earlier) {
  SimDuration pause = nomad_stagger(client->sched, NOMAD_STATUS_RETRY);
  if (failed_earlier)
    pause = sim_choose_duration(client->sched, 0, pause);
  client->reports_resume_at = sim_now(client->sched) + pause;
}

void nomad_client_server_is_back(NomadClient *client) {
  if (sim_choose(client->sched, OUTAGES_PER_FAILED_REPORT) == 1)
    back_off(client, TRUE);
}

static gboolean wait_out_failures(NomadClient *client) {
  SimSched *sched = client->sched;
  NomadLink *link = nomad_server_link(client->server, client->node);
  gboolean was_cut = link->cut;
  if (!nomad_link_wait(sched, link))
    return FALSE;
  if (was_cut || !nomad_server_listens(client->server))
    back_off(client, was_cut);
  for (SimDuration pause; (pause = client->reports_resume_at - sim_now(sched)) > 0;) {
    if (is_awaited(client))
      return sim_wait_for_batch(sched, pause);
    if (sim_cond_wait(sched, &client->status_changed, pause) == SIM_CANCELLED)
      return FALSE;
  }
  return TRUE;
}

static gboolean send_reports(NomadClient *client) {
  g_autoptr(GArray) reports = g_array_new(FALSE, FALSE, sizeof(Report));
  for (NomadRunner *runner; (runner = g_queue_pop_head(&client->unreported)) != NULL;) {
    runner->unreported = FALSE;
    g_array_append_vals(reports, &(Report){runner, runner->status}, 1);
  }
  client->report_is_urgent = FALSE;

  SimDuration delay = sim_choose_duration(client->sched, 0, client->report_delay);
  if (!sim_wait_for_batch(client->sched, delay + NOMAD_STATUS_BATCH) ||
      !wait_out_failures(client) || !nomad_server_reach(client->server, client->node))
    return FALSE;
  for (guint i = 0; i < reports->len; i++) {
    const Report *report = &g_array_index(reports, Report, i);
    report->runner->acknowledged = TRUE;
    nomad_server_report_status(client->server, report->runner->order.alloc, report->status);
  }
  return TRUE;
}

static void report_statuses(gpointer data) {
  NomadClient *client = data;
  if (!wait_for_tick(client) || !send_reports(client))
    return;
  /* An answer starts the period afresh. */
  while (!g_queue_is_empty(&client->unreported))
    if (!sim_wait_for_batch(client->sched, NOMAD_STATUS_TICK) || !send_reports(client))
      return;
  client->reporting = FALSE;
}

void nomad_client_status_changed(NomadClient *client, NomadRunner *runner) {
  client->report_is_urgent |= runner->acknowledged || runner->status == NOMAD_FAILED;
  if (!runner->unreported)
    g_queue_push_tail(&client->unreported, runner);
  runner->unreported = TRUE;
  sim_cond_signal(&client->status_changed);
  if (!client->reporting)
    sim_spawn(client->agent, report_statuses, client, NULL);
  client->reporting = TRUE;
}

void nomad_client_report_node(NomadClient *client) {
  nomad_server_report_node(client->server, client->node, client->registry.health,
                           client->controller.health);
}

static void report_node(gpointer data) {
  NomadClient *client = data;
  if (!nomad_server_reach(client->server, client->node))
    return;
  client->node_update_due = FALSE;
  nomad_client_report_node(client);
}

void nomad_client_node_changed(NomadClient *client) {
  if (client->node_update_due)
    return;
  client->node_update_due = TRUE;
  sim_spawn_after(client->agent, nomad_stagger(client->sched, NOMAD_NODE_BATCH), report_node,
                  client, NULL);
}

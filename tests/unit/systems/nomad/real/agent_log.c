#include "systems/nomad/real/agent_log.h"

#include <criterion/criterion.h>

#include "support/rig.h"
#include "world/job.h"
#include "world/path.h"

#define LINE(level, text) "    2030-01-01T00:00:00.000Z [" level "] " text "\n"
#define ALLOC_ID "01234567-89ab-cdef-0123-456789abcdef"

static void feed(NomadRealLog *log, const char *text) {
  sim_output_feed(nomad_real_log_output(log), text, strlen(text));
}

/* Returns a new string of the timeline's notes, one a line. */
static char *notes(const SimWorld *world) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < world->log.events->len; i++) {
    const SimEvent *event = world->log.events->pdata[i];
    if (event->kind == SIM_EVENT_NOTE)
      g_string_append_printf(text, "%s\n", event->text);
  }
  return g_string_free(text, FALSE);
}

RigTest(agent_log, errors_reach_the_timeline_whole_and_labelled) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, rig->n1, NULL, NULL);
  feed(log, LINE("WARN", "not [ERROR] this") "    2030-01-01T00:00:00.000Z [ERR");
  feed(log, "OR] prerun failed: alloc_id=" ALLOC_ID "\n  error=\n  | 1 error occurred:\n"
            "  | \\t* busy\n  | \n" LINE("INFO", "nor this"));
  /* The agent can be quicker to log than the harness is to ask. */
  sim_world_add_alloc(rig->world, rig->scenario->steps.items[0].run, 0, rig->n1, ALLOC_ID);
  sim_world_label_notes(rig->world);
  g_autofree char *text = notes(rig->world);
  cr_assert_str_eq(text,
                   "client logs: prerun failed: alloc_id=<web> error=1 error occurred: busy\n");
}

RigTest(agent_log, a_refused_request_is_an_error_but_no_failure) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, rig->n1, NULL, NULL);
  feed(log, LINE("ERROR", "client.rpc: error performing RPC to server")
                LINE("ERROR", "client.alloc_runner: prerun failed"));
  cr_assert_eq(nomad_real_log_n_errors(log), 2);
  cr_assert_eq(nomad_real_log_n_failures(log), 1);
}

RigTest(agent_log, a_storm_of_errors_soon_stops_being_news) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, NULL, NULL, NULL);
  for (guint i = 0; i < 1000; i++) {
    g_autofree char *line = g_strdup_printf(LINE("ERROR", "attempt %u"), i / 2);
    feed(log, line);
  }
  cr_assert_eq(nomad_real_log_n_errors(log), 1000);
  g_autofree char *text = notes(rig->world);
  cr_assert(g_str_has_prefix(text, "server logs: attempt 0\nserver logs: attempt 1\n"), "%s", text);
  cr_assert(g_str_has_suffix(text, "attempt 11\n"), "%s", text);

  g_autofree char *tail = sim_output_tail(nomad_real_log_output(log));
  cr_assert(g_str_has_suffix(tail, "[ERROR] attempt 499"), "%s", tail);
  cr_assert_null(strstr(tail, "attempt 491"));
}

RigTest(agent_log, the_tail_has_an_unfinished_line_and_is_valid_text) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, NULL, NULL, NULL);
  g_autofree char *empty = sim_output_tail(nomad_real_log_output(log));
  cr_assert_str_eq(empty, "\n  (nothing)");
  feed(log, "one\npanic \xff");
  g_autofree char *tail = sim_output_tail(nomad_real_log_output(log));
  cr_assert_str_eq(tail, "\n  one\n  panic \xef\xbf\xbd");
}

RigTest(agent_log, a_panic_is_a_crash_whether_or_not_the_agent_recovers) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, NULL, NULL, NULL);
  feed(log, LINE("ERROR", "http: panic serving 127.0.0.1:1: nil map"));
  rig_assert_broke(rig, "system-crash");
  feed(log, "panic: nil pointer\ngoroutine 1 [running]:\n");
  cr_assert(nomad_real_log_report_crash(log, "exited with status 2"));
  cr_assert_str_eq(sim_rules_violations(rig->rules).items[1].message,
                   "the server exited with status 2, after panic: nil pointer");
}

RigTest(agent_log, an_exit_at_a_limit_of_the_machine_is_no_crash) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, NULL, NULL, NULL);
  feed(log, "fatal error: runtime: out of memory\n");
  cr_assert_not(nomad_real_log_report_crash(log, "exited with status 2"));
  rig_assert_broke(rig, "");
}

RigTest(agent_log, remembers_which_task_could_not_be_set_up) {
  g_autoptr(NomadRealLog) log = nomad_real_log_new(rig->world, rig->n1, NULL, NULL);
  feed(log, LINE("ERROR", "client.alloc_runner: prerun failed: alloc_id=other error=x")
                LINE("ERROR", "client.alloc_runner.task_runner: prestart failed: alloc_id=" ALLOC_ID
                              " task=task"));
  cr_assert(nomad_real_log_has_failed_setup(log, ALLOC_ID));
  cr_assert_not(nomad_real_log_has_failed_setup(log, "other"));
}

#include "systems/program_log.h"

#include "process/go_failure.h"
#include "world/crash.h"

enum {
  LONGEST_NOTE = 600,
  /* A retry storm logs hundreds of errors a second, for as long as it lasts. */
  NOTES_PER_STEP = 12,
};

void sim_program_log_init(SimProgramLog *log, SimWorld *world, const SimNode *node,
                          const char *name) {
  *log = (SimProgramLog){world, node, name,
                         .noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void sim_program_log_clear(SimProgramLog *log) {
  g_hash_table_unref(log->noted);
}

void sim_program_log_note(SimProgramLog *log, const char *text) {
  guint step = log->world->log.step;
  if (step != log->step)
    g_hash_table_remove_all(log->noted);
  log->step = step;
  /* Errors during set-up are about what the sandbox lacks, such as cgroups. */
  if (step == 0 || g_hash_table_size(log->noted) >= NOTES_PER_STEP ||
      !g_hash_table_add(log->noted, g_strdup(text)))
    return;

  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *start = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), LONGEST_NOTE));
  sim_world_note(log->world, log->node, NULL, "%s logs: %s%s", log->name, start,
                 strlen(start) < strlen(valid) ? "..." : "");
}

void sim_program_log_scan(SimProgramLog *log, const char *line) {
  SimGoFailure failure = sim_go_failure_in(line);
  log->met_machine_limit |= failure == SIM_GO_MACHINE_LIMIT;
  if (failure != SIM_GO_PANIC && failure != SIM_GO_RECOVERED_PANIC)
    return;
  g_autofree char *text = g_utf8_make_valid(line, -1);
  if (failure == SIM_GO_RECOVERED_PANIC)
    sim_world_report_crash(log->world, log->node, NULL, "the %s panicked in a request: %s",
                           log->name, strstr(text, "http: panic"));
  else if (log->panic == NULL)
    log->panic = sim_arena_strdup(log->world->arena, text);
}

gboolean sim_program_log_report_crash(gpointer data, const char *how) {
  const SimProgramLog *log = data;
  if (log->world->log.step == 0 || log->met_machine_limit)
    return FALSE;
  g_autofree char *text = g_strjoin(", after ", how, log->panic, NULL);
  sim_world_report_crash(log->world, log->node, NULL, "the %s %s", log->name, text);
  return TRUE;
}

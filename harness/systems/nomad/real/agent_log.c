#include "systems/nomad/real/agent_log.h"

#include "process/go_failure.h"
#include "world/crash.h"
#include "world/node.h"

enum {
  LONGEST_ENTRY = 4 * 1024,
  LONGEST_NOTE = 600,
  /* A retry storm logs hundreds of errors a second, for as long as it lasts. */
  NOTES_PER_STEP = 12,
};

#define ERROR_MARK "[ERROR] "
#define DOCKER_MARK ERROR_MARK "agent.plugin_loader.docker:"
#define REQUEST_LOGGER "client.rpc:"

struct NomadRealLog {
  SimWorld *world;
  const SimNode *node;
  SimOutput *output;
  GString *entry; /* An error whose lines are still coming. */
  guint64 n_errors;
  guint64 n_failures;
  const char *panic; /* The first line of the one that ends the agent, or NULL. */
  gboolean met_machine_limit;
  guint step;
  GHashTable *noted; /* In that step. */
};

static const char *role_of(const NomadRealLog *log) {
  return log->node != NULL ? "client" : "server";
}

static void note(NomadRealLog *log, const char *entry) {
  g_autofree char *text = g_utf8_make_valid(entry, -1);
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_NOTE));
  sim_world_note(log->world, log->node, NULL, "%s logs: %s%s", role_of(log), start,
                 strlen(start) < strlen(text) ? "..." : "");
}

/* A client that is cut off says so each second, in many ways. */
static gboolean only_tells_of_partition(const NomadRealLog *log) {
  return log->node != NULL && log->node->partitioned &&
         (g_str_has_prefix(log->entry->str, REQUEST_LOGGER) ||
          g_str_has_prefix(log->entry->str, "client: "));
}

static void finish_entry(NomadRealLog *log) {
  if (only_tells_of_partition(log))
    g_string_truncate(log->entry, 0);
  if (log->entry->len == 0)
    return;
  guint step = log->world->log.step;
  if (step != log->step)
    g_hash_table_remove_all(log->noted);
  log->step = step;
  log->n_errors++;
  log->n_failures += !g_str_has_prefix(log->entry->str, REQUEST_LOGGER);

  /* Errors during set-up are about what the sandbox lacks, such as cgroups. */
  if (step > 0 && g_hash_table_size(log->noted) < NOTES_PER_STEP &&
      g_hash_table_add(log->noted, g_strdup(log->entry->str)))
    note(log, log->entry->str);
  g_string_truncate(log->entry, 0);
}

/* An entry starts with a date. A value of several lines follows it, each line after a "|". */
static void scan_for_errors(NomadRealLog *log, const char *line) {
  const char *text = line + strspn(line, " ");
  const char *level = g_ascii_isdigit(text[0]) ? strchr(text, '[') : NULL;
  if (level != NULL) {
    finish_entry(log);
    /* Some releases complain at every start that they cannot reach Docker. */
    if (g_str_has_prefix(level, ERROR_MARK) && !g_str_has_prefix(level, DOCKER_MARK))
      g_string_assign(log->entry, level + strlen(ERROR_MARK));
  } else if (log->entry->len > 0 && log->entry->len < LONGEST_ENTRY) {
    text += strspn(text, "| ");
    text += g_str_has_prefix(text, "\\t* ") ? strlen("\\t* ") : strspn(text, "\t* ");
    if (text[0] != '\0')
      g_string_append_printf(log->entry, "%s%s", g_str_has_suffix(log->entry->str, "=") ? "" : " ",
                             text);
  }
}

static void scan_for_failures(NomadRealLog *log, const char *line) {
  SimGoFailure failure = sim_go_failure_in(line);
  log->met_machine_limit |= failure == SIM_GO_MACHINE_LIMIT;
  if (failure != SIM_GO_PANIC && failure != SIM_GO_RECOVERED_PANIC)
    return;
  g_autofree char *text = g_utf8_make_valid(line, -1);
  if (failure == SIM_GO_RECOVERED_PANIC)
    sim_world_report_crash(log->world, log->node, NULL, "the %s panicked in a request: %s",
                           role_of(log), strstr(text, "http: panic"));
  else if (log->panic == NULL)
    log->panic = sim_arena_strdup(log->world->arena, text);
}

gboolean nomad_real_log_report_crash(gpointer data, const char *how) {
  NomadRealLog *log = data;
  if (log->world->log.step == 0 || log->met_machine_limit)
    return FALSE;
  sim_world_report_crash(log->world, log->node, NULL, "the %s %s%s%s", role_of(log), how,
                         log->panic != NULL ? ", after " : "",
                         log->panic != NULL ? log->panic : "");
  return TRUE;
}

static gboolean read_line(gpointer data, const char *line) {
  /* The harness's own polling would drown the rest. */
  if (strstr(line, "http: request complete: method=GET") != NULL)
    return FALSE;
  scan_for_errors(data, line);
  scan_for_failures(data, line);
  return TRUE;
}

/* An agent writes an entry all at once. */
static void output_paused(gpointer data) {
  finish_entry(data);
}

NomadRealLog *nomad_real_log_new(SimWorld *world, const SimNode *node, const char *file,
                                 GError **error) {
  g_autoptr(NomadRealLog) log = g_new(NomadRealLog, 1);
  *log = (NomadRealLog){.world = world, .node = node, .entry = g_string_new(NULL)};
  log->noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  log->output = sim_output_new(file, (SimOutputReader){read_line, output_paused, log}, error);
  return log->output != NULL ? g_steal_pointer(&log) : NULL;
}

void nomad_real_log_free(NomadRealLog *log) {
  if (log == NULL)
    return;
  sim_output_free(log->output);
  g_string_free(log->entry, TRUE);
  g_hash_table_unref(log->noted);
  g_free(log);
}

SimOutput *nomad_real_log_output(const NomadRealLog *log) {
  return log->output;
}

guint64 nomad_real_log_n_errors(const NomadRealLog *log) {
  return log->n_errors;
}

guint64 nomad_real_log_n_failures(const NomadRealLog *log) {
  return log->n_failures;
}

#include "systems/nomad/real/agent_log.h"

#include "systems/program_log.h"
#include "world/node.h"

enum {
  LONGEST_ENTRY = 4 * 1024,
};

#define ERROR_MARK "[ERROR] "
#define DOCKER_MARK ERROR_MARK "agent.plugin_loader.docker:"
#define REQUEST_LOGGER "client.rpc:"
#define SETUP_FAILURE "client.alloc_runner.task_runner: prestart failed: alloc_id="

struct NomadRealLog {
  SimProgramLog base;
  SimOutput *output;
  GString *entry; /* An error whose lines are still coming. */
  guint64 n_errors;
  guint64 n_failures;
  GHashTable *failed_setups; /* Of allocation IDs. */
};

/* A client that is cut off says so each second, in many ways. */
static gboolean only_tells_of_partition(const NomadRealLog *log) {
  return log->base.node != NULL && log->base.node->partitioned &&
         (g_str_has_prefix(log->entry->str, REQUEST_LOGGER) ||
          g_str_has_prefix(log->entry->str, "client: "));
}

static void finish_entry(NomadRealLog *log) {
  if (only_tells_of_partition(log))
    g_string_truncate(log->entry, 0);
  if (log->entry->len == 0)
    return;
  log->n_errors++;
  log->n_failures += !g_str_has_prefix(log->entry->str, REQUEST_LOGGER);
  if (g_str_has_prefix(log->entry->str, SETUP_FAILURE)) {
    const char *id = log->entry->str + strlen(SETUP_FAILURE);
    g_hash_table_add(log->failed_setups, g_strndup(id, strcspn(id, " ")));
  }
  sim_program_log_note(&log->base, log->entry->str);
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

gboolean nomad_real_log_report_crash(gpointer data, const char *how) {
  return sim_program_log_report_crash(&((NomadRealLog *)data)->base, how);
}

static gboolean read_line(gpointer data, const char *line) {
  /* The harness's own polling would drown the rest. */
  if (strstr(line, "http: request complete: method=GET") != NULL)
    return FALSE;
  scan_for_errors(data, line);
  sim_program_log_scan(&((NomadRealLog *)data)->base, line);
  return TRUE;
}

/* An agent writes an entry all at once. */
static void output_paused(gpointer data) {
  finish_entry(data);
}

NomadRealLog *nomad_real_log_new(SimWorld *world, const SimNode *node, const char *file,
                                 GError **error) {
  g_autoptr(NomadRealLog) log = g_new(NomadRealLog, 1);
  *log =
      (NomadRealLog){.entry = g_string_new(NULL),
                     .failed_setups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  sim_program_log_init(&log->base, world, node, node != NULL ? "client" : "server");
  log->output = sim_output_new(file, (SimOutputReader){read_line, output_paused, log}, error);
  return log->output != NULL ? g_steal_pointer(&log) : NULL;
}

void nomad_real_log_free(NomadRealLog *log) {
  if (log == NULL)
    return;
  sim_output_free(log->output);
  g_string_free(log->entry, TRUE);
  g_hash_table_unref(log->failed_setups);
  sim_program_log_clear(&log->base);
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

gboolean nomad_real_log_has_failed_setup(const NomadRealLog *log, const char *alloc_id) {
  return g_hash_table_contains(log->failed_setups, alloc_id);
}

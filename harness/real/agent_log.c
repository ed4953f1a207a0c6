#include "real/agent_log.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"

enum {
  TAIL_LINES = 15,
  TAIL_BYTES = 8 * 1024,
  LONGEST_LINE = 4 * 1024,
  LONGEST_NOTE = 600,
  /* A retry storm logs hundreds of errors a second, for as long as it lasts. */
  NOTES_PER_STEP = 12,
  MAX_FILE_BYTES = 16 * 1024 * 1024,
};

#define ERROR_MARK "[ERROR] "
#define DOCKER_MARK ERROR_MARK "agent.plugin_loader.docker:"
#define REQUEST_LOGGER "client.rpc:"

struct RealLog {
  SimWorld *world;
  const SimNode *node;
  FILE *file;
  gsize saved;
  GString *line;   /* The unfinished one. */
  GString *recent; /* At least the last TAIL_BYTES. */
  GString *entry;  /* An error whose lines are still coming. */
  guint64 n_errors;
  guint64 n_failures;
  guint step;
  GHashTable *noted; /* In that step. */
};

RealLog *real_log_new(SimWorld *world, const SimNode *node, const char *file, GError **error) {
  FILE *stream = file != NULL ? fopen(file, "we") : NULL;
  if (file != NULL && stream == NULL) {
    sim_fail_errno(error, errno, "cannot write %s", file);
    return NULL;
  }
  RealLog *log = g_new(RealLog, 1);
  *log = (RealLog){.world = world, .node = node, .file = stream};
  log->line = g_string_new(NULL);
  log->recent = g_string_new(NULL);
  log->entry = g_string_new(NULL);
  log->noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return log;
}

void real_log_free(RealLog *log) {
  if (log == NULL)
    return;
  g_clear_pointer(&log->file, fclose);
  g_string_free(log->line, TRUE);
  g_string_free(log->recent, TRUE);
  g_string_free(log->entry, TRUE);
  g_hash_table_unref(log->noted);
  g_free(log);
}

static void note(RealLog *log, const char *entry) {
  g_autofree char *text = g_utf8_make_valid(entry, -1);
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_NOTE));
  sim_world_note(log->world, log->node, NULL, "%s logs: %s%s",
                 log->node != NULL ? "client" : "server", start,
                 strlen(start) < strlen(text) ? "..." : "");
}

static void finish_entry(RealLog *log) {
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
static void scan_for_errors(RealLog *log, const char *line) {
  const char *text = line + strspn(line, " ");
  const char *level = g_ascii_isdigit(text[0]) ? strchr(text, '[') : NULL;
  if (level != NULL) {
    finish_entry(log);
    /* Some releases complain at every start that they cannot reach Docker. */
    if (g_str_has_prefix(level, ERROR_MARK) && !g_str_has_prefix(level, DOCKER_MARK))
      g_string_assign(log->entry, level + strlen(ERROR_MARK));
  } else if (log->entry->len > 0 && log->entry->len < LONGEST_LINE) {
    text += strspn(text, "| ");
    text += g_str_has_prefix(text, "\\t* ") ? strlen("\\t* ") : strspn(text, "\t* ");
    if (text[0] != '\0')
      g_string_append_printf(log->entry, "%s%s", g_str_has_suffix(log->entry->str, "=") ? "" : " ",
                             text);
  }
}

static void save(RealLog *log, const GString *line) {
  if (log->recent->len > (gsize)2 * TAIL_BYTES)
    g_string_erase(log->recent, 0, (gssize)log->recent->len - TAIL_BYTES);
  g_string_append_printf(log->recent, "%s\n", line->str);

  if (log->file == NULL || log->saved > MAX_FILE_BYTES)
    return;
  log->saved += line->len + 1;
  fprintf(log->file, "%s\n", log->saved > MAX_FILE_BYTES ? "(cut off at 16 MiB)" : line->str);
}

static void finish_line(RealLog *log) {
  /* The harness's own polling would drown the rest. */
  if (strstr(log->line->str, "http: request complete: method=GET") == NULL) {
    save(log, log->line);
    scan_for_errors(log, log->line->str);
  }
  g_string_truncate(log->line, 0);
}

void real_log_feed(RealLog *log, const char *bytes, gsize size) {
  for (const char *byte = bytes; byte < bytes + size; byte++) {
    if (*byte == '\n')
      finish_line(log);
    else if (log->line->len < LONGEST_LINE)
      g_string_append_c(log->line, *byte);
  }
  /* An agent writes an entry all at once. */
  if (log->line->len == 0)
    finish_entry(log);
  if (log->file != NULL)
    fflush(log->file);
}

guint64 real_log_n_errors(const RealLog *log) {
  return log->n_errors;
}

guint64 real_log_n_failures(const RealLog *log) {
  return log->n_failures;
}

char *real_log_tail(const RealLog *log) {
  g_autofree char *text = g_strconcat(log->recent->str, log->line->str, NULL);
  return real_text_tail(text);
}

char *real_text_tail(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(valid), "\n", -1);
  guint n = g_strv_length(lines);
  GString *tail = g_string_new(n == 0 ? "\n  (nothing)" : "");
  for (guint i = n - MIN(n, TAIL_LINES); i < n; i++)
    g_string_append_printf(tail, "\n  %s", g_strstrip(lines[i]));
  return g_string_free(tail, FALSE);
}

#include "process/output.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"

enum {
  TAIL_LINES = 15,
  TAIL_BYTES = 8 * 1024,
  LONGEST_LINE = 4 * 1024,
  MAX_FILE_BYTES = 16 * 1024 * 1024,
};

struct SimOutput {
  SimOutputReader reader;
  FILE *file;
  gsize saved;
  GString *line;   /* The unfinished one. */
  GString *recent; /* At least the last TAIL_BYTES. */
};

SimOutput *sim_output_new(const char *file, SimOutputReader reader, GError **error) {
  FILE *stream = file != NULL ? fopen(file, "we") : NULL;
  if (file != NULL && stream == NULL) {
    sim_fail_errno(error, errno, "cannot write %s", file);
    return NULL;
  }
  SimOutput *output = g_new(SimOutput, 1);
  *output = (SimOutput){
      .reader = reader, .file = stream, .line = g_string_new(NULL), .recent = g_string_new(NULL)};
  return output;
}

void sim_output_free(SimOutput *output) {
  if (output == NULL)
    return;
  g_clear_pointer(&output->file, fclose);
  g_string_free(output->line, TRUE);
  g_string_free(output->recent, TRUE);
  g_free(output);
}

static void save(SimOutput *output, const GString *line) {
  if (output->recent->len > (gsize)2 * TAIL_BYTES)
    g_string_erase(output->recent, 0, (gssize)output->recent->len - TAIL_BYTES);
  g_string_append_printf(output->recent, "%s\n", line->str);

  if (output->file == NULL || output->saved > MAX_FILE_BYTES)
    return;
  output->saved += line->len + 1;
  fprintf(output->file, "%s\n", output->saved > MAX_FILE_BYTES ? "(cut off at 16 MiB)" : line->str);
}

static void finish_line(SimOutput *output) {
  if (output->reader.line == NULL || output->reader.line(output->reader.data, output->line->str))
    save(output, output->line);
  g_string_truncate(output->line, 0);
}

void sim_output_feed(SimOutput *output, const char *bytes, gsize size) {
  for (const char *byte = bytes; byte < bytes + size; byte++) {
    if (*byte == '\n')
      finish_line(output);
    else if (output->line->len < LONGEST_LINE)
      g_string_append_c(output->line, *byte);
  }
  if (output->line->len == 0 && output->reader.paused != NULL)
    output->reader.paused(output->reader.data);
  if (output->file != NULL)
    fflush(output->file);
}

char *sim_output_tail(const SimOutput *output) {
  g_autofree char *text = g_strconcat(output->recent->str, output->line->str, NULL);
  return sim_text_tail(text);
}

char *sim_text_tail(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(valid), "\n", -1);
  guint n = g_strv_length(lines);
  GString *tail = g_string_new(n == 0 ? "\n  (nothing)" : "");
  for (guint i = n - MIN(n, TAIL_LINES); i < n; i++)
    g_string_append_printf(tail, "\n  %s", g_strstrip(lines[i]));
  return g_string_free(tail, FALSE);
}

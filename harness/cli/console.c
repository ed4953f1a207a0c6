#include "cli/console.h"

#include <unistd.h>

#include "base/error.h"
#include "base/suggest.h"
#include "base/text.h"

#define PAGE_WIDTH 80

void cli_print(FILE *stream, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  g_autofree char *plain = sim_text_plain_lines(text);
  fputs(plain, stream);
}

void cli_notice(const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  cli_print(stderr, "stagesim: %s\n", g_strchomp(text));
}

void cli_print_filled(FILE *stream, const char *text, int column, int indent) {
  while (*text != '\0') {
    int length = (int)strcspn(text, " \n");
    if (column > indent && column + 1 + length > PAGE_WIDTH) {
      fputc('\n', stream);
      column = 0;
    }
    int gap = column > indent ? 1 : indent - column;
    cli_print(stream, "%*s%.*s", gap, "", length, text);
    column += gap + length;
    text += length;
    if (*text == '\n') {
      fputs("\n\n", stream);
      column = 0;
    }
    text += strspn(text, " \n");
  }
  fputc('\n', stream);
}

gboolean cli_is_terminal(FILE *stream) {
  return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

gboolean cli_wants_colour(FILE *stream) {
  const char *no_colour = g_getenv("NO_COLOR");
  return cli_is_terminal(stream) && (no_colour == NULL || *no_colour == '\0');
}

gboolean cli_fail_unknown(const char *what, const char *name, GStrv names, const char *help,
                          GError **error) {
  const char *nearest = sim_suggest(name, (const char *const *)names);
  if (nearest != NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "unknown %s \"%s\"; did you mean \"%s\"?", what, name,
                    nearest);
  return sim_fail(error, SIM_ERROR_INVALID, "unknown %s \"%s\"; see `%s`", what, name, help);
}

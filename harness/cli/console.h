/* Talking to the person at the terminal. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Prints text that may come from a file. Control characters other than newline are spelled out. */
void cli_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same on standard error, as one message under the program's name. */
void cli_notice(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints paragraphs filled to the width of a page, each line starting at column `indent`. `column`
 * is where the cursor is now. Ends with a newline. */
void cli_print_filled(FILE *stream, const char *text, int column, int indent);

/* Whether `stream` is a terminal that can redraw a line. */
gboolean cli_is_terminal(FILE *stream);

/* Takes its cursor back to the start of the line, and clears the line. */
#define CLI_ERASE_LINE "\r\033[K"

/* Whether it is such a terminal, and NO_COLOR is not set. */
gboolean cli_wants_colour(FILE *stream);

/* Fails with SIM_ERROR_INVALID, suggesting the nearest of `names`, or else the command `help`. */
gboolean cli_fail_unknown(const char *what, const char *name, GStrv names, const char *help,
                          GError **error);

static inline const char *cli_plural(guint64 count) {
  return count == 1 ? "" : "s";
}

/* Making text from a stranger's file safe to show. */
#pragma once

#include <glib.h>

/* Whether a terminal would act on the character rather than show it. */
gboolean sim_is_control(gunichar c);

/* Whether `c` acts on a display instead of showing: a control character (newline and tab too), a
 * line separator, a change of writing direction, or one of the two code points that XML forbids. */
gboolean sim_text_is_control(gunichar c);

/* Returns a new string with `text` as one line of valid UTF-8, with such characters and invalid
 * bytes spelled out: "\n", "\x1b", "\u202e". NULL gives "". */
char *sim_text_plain(const char *text);

/* The same but for newlines, which stay: for a message of several lines. */
char *sim_text_plain_lines(const char *text);

/* The columns that the first `length` bytes of plain text take on a terminal. */
guint sim_text_width(const char *text, gsize length);

/* The number of bytes of plain text that fit in `columns`. */
gsize sim_text_fit(const char *text, guint columns);

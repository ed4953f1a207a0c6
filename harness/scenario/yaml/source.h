/* The text of a scenario or fixture, and errors that point into it. */
#pragma once

#include "base/redact.h"
#include "scenario/cluster.h"

typedef struct {
  const char *path;
  const char *text; /* Valid UTF-8 with no byte order mark, and "\n" between lines. */
  gsize len;
  gboolean unquotable; /* Errors must not quote it: it may be any file that a stranger named. */
  SimSecrets secrets;  /* Those that are known so far, which errors leave out. */
} SimSource;

/* The path of what was read from standard input. */
#define SIM_STDIN_PATH "<stdin>"

/* Reads the file, but no more of it than it takes to exceed the limit on size. */
GString *sim_source_read(const char *path, GError **error);
GString *sim_source_read_stdin(GError **error);

/* Fills in `text` and `len` from bytes in UTF-8, UTF-16 or UTF-32, less a Markdown fence around
 * them all. The rest must be set. */
gboolean sim_source_decode(SimSource *source, SimArena *arena, const char *bytes, gsize len,
                           GError **error);

SimPos sim_source_locate(const SimSource *source, gsize offset);

/* The text from `pos` on, or from the end of its line if that is shorter. */
const char *sim_source_at(const SimSource *source, SimPos pos);

/* Whether an error may show this line. One that could hold a secret it may not. */
gboolean sim_source_may_quote(const SimSource *source, guint line);

/* Sets SIM_ERROR_INVALID to the position and cause, the line with a caret, and `hint` unless that
 * is NULL. No control character in any of them gets through. Returns FALSE. */
gboolean sim_source_fail(const SimSource *source, SimPos pos, const char *cause, const char *hint,
                         GError **error);

/* Adds a line to the error that is set, about another place. */
void sim_source_add_note(const SimSource *source, SimPos pos, const char *note, GError **error);

/* Appends any bytes as text, with stand-ins for what is not UTF-8 or is a control character. */
void sim_append_visible(GString *out, const char *text);

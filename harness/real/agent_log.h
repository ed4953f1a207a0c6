/* What an agent prints: saved to a file, with its errors in the timeline and its end at hand. */
#pragma once

#include "world/world.h"

typedef struct RealLog RealLog;

/* `node` is NULL for the server. `file` may be NULL. */
RealLog *real_log_new(SimWorld *world, const SimNode *node, const char *file, GError **error);
void real_log_free(RealLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RealLog, real_log_free)

/* Takes output, which need not end with a whole line. */
void real_log_feed(RealLog *log, const char *bytes, gsize size);

/* How many errors it has seen, including the repeats that the timeline leaves out. */
guint64 real_log_n_errors(const RealLog *log);

/* How many of those are more than a failed request to the server, which may yet be retried. */
guint64 real_log_n_failures(const RealLog *log);

/* Returns a new string of the last lines, each indented after a newline. */
char *real_log_tail(const RealLog *log);

/* The same for any text. */
char *real_text_tail(const char *text);

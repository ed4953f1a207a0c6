/* An agent's log, whose errors go into the timeline. */
#pragma once

#include "process/output.h"
#include "world/world.h"

typedef struct NomadRealLog NomadRealLog;

/* `node` is NULL for the server. `file` may be NULL. */
NomadRealLog *nomad_real_log_new(SimWorld *world, const SimNode *node, const char *file,
                                 GError **error);
void nomad_real_log_free(NomadRealLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NomadRealLog, nomad_real_log_free)

/* Where the agent is to print. */
SimOutput *nomad_real_log_output(const NomadRealLog *log);

/* How many errors it has seen, including the repeats that the timeline leaves out. */
guint64 nomad_real_log_n_errors(const NomadRealLog *log);

/* How many of those are more than a failed request to the server, which may yet be retried. */
guint64 nomad_real_log_n_failures(const NomadRealLog *log);

/* Whether the client has said that the allocation's task could not be set up. */
gboolean nomad_real_log_has_failed_setup(const NomadRealLog *log, const char *alloc_id);

/* The SimCrashFunc of the agent whose NomadRealLog this is. */
gboolean nomad_real_log_report_crash(gpointer data, const char *how);

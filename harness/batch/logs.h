/* Agent logs. A real run writes them inside its sandbox, and only a failure's are brought out. */
#pragma once

#include "batch/task.h"

/* On the sealed sandbox's private /tmp. */
#define SIM_LOG_DIR "/tmp/stagesim-logs"

/* In the sandbox: sends the end of each file in SIM_LOG_DIR down `fd`. */
gboolean sim_logs_send(int fd, GError **error);

/* On the host: writes `logs`, from name to GBytes, into a new folder named after the task. That is
 * made in `parent`, or in the temporary directory if `parent` is NULL. Returns its new path.
 * The scenario's secrets are left out. */
char *sim_logs_save(GHashTable *logs, const SimTask *task, const char *parent, GError **error);

/* What a worker sends its parent down a pipe. Both ends are the same program. */
#pragma once

#include "runner/result.h"

typedef enum {
  SIM_MESSAGE_RESULT, /* Takes the place of any earlier one. */
  SIM_MESSAGE_LOG,    /* One of the agents' log files. */
} SimMessageKind;

/* Each writes one whole message, and fails if the reader has gone. */
gboolean sim_wire_send_result(int fd, const SimResult *result, GError **error);
gboolean sim_wire_send_log(int fd, const char *name, GBytes *contents, GError **error);

/* Reads all that a worker sent. Returns the last result, or NULL, and adds each log to `logs`, from
 * a new name to new GBytes. A message that was cut short is ignored. */
SimResult *sim_wire_receive(const GByteArray *stream, GHashTable *logs);

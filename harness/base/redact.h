/* Taking secret values out of text. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

#define SIM_REDACTED "***"

/* The texts to look for, sorted. All zero hides nothing. */
typedef SIM_LIST(const char *) SimSecrets;

/* Prepares to find each of `values`, also when it is escaped or split into lines. */
SimSecrets sim_secrets_new(SimArena *arena, const GPtrArray *values);

/* Returns a new copy of `bytes` with SIM_REDACTED for each secret, or NULL if they hold none.
 *
 * A short value is part of many an innocent word, and to hide it there would spell it out. So one
 * of under 8 bytes counts only as a whole word, and one of under 3 not at all. A longer one also
 * counts where it was cut short. */
GString *sim_redact_bytes(SimSecrets secrets, const char *bytes, gsize len);

/* The same for a string, or NULL. Returns `text` itself if it holds no secret. */
const char *sim_redact(SimArena *arena, SimSecrets secrets, const char *text);

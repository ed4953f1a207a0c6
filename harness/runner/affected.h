/* What some violations can have affected: their volumes, the jobs that use those, and the other
 * volumes of those jobs. */
#pragma once

#include "runner/result.h"

typedef struct SimAffected SimAffected;

/* `causes` holds violations of `result`. One that names no volume stands for its job's, or else for
 * all. */
SimAffected *sim_affected_new(const SimResult *result, const GPtrArray *causes);
void sim_affected_free(SimAffected *affected);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimAffected, sim_affected_free)

/* A violation that names neither volume nor job is covered only if every volume is. */
gboolean sim_affected_covers(const SimAffected *affected, const SimViolation *violation);

/* The scenarios in the files and folders that a user names. */
#pragma once

#include "scenario/language/load.h"

typedef struct {
  SimArena *arena;
  SIM_LIST(const SimScenario *) scenarios;
  guint n_files; /* That hold them. */
} SimSuite;

/* Loads each of `paths`, which is NULL-terminated, in order. A folder stands for all the .yaml and
 * .yml files beneath it, sorted, less hidden ones, folders named "fixtures", and files that a
 * scenario uses as its fixture. A file that is reached twice is loaded once. "-" stands for
 * standard input.
 *
 * Fails with SIM_ERROR_INVALID if any is bad, with a message that covers all of them. */
SimSuite *sim_suite_load(const SimDialect *const *dialects, const char *const *paths,
                         GError **error);
void sim_suite_free(SimSuite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimSuite, sim_suite_free)

/* Whether the file that holds `scenario` holds others too. */
gboolean sim_suite_shares_file(const SimSuite *suite, const SimScenario *scenario);

/* The scenario's file, relative to `folder` if it was found there. `folder` may be NULL. */
const char *sim_suite_file_within(const SimScenario *scenario, const char *folder);

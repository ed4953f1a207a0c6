/* Reading scenarios from YAML. */
#pragma once

#include "base/arena.h"
#include "scenario/scenario.h"

typedef SIM_LIST(SimScenario) SimScenarios;

/* `dialects` is NULL-terminated, and its first is the default. All that is loaded lives in `arena`.
 *
 * Bad input gives SIM_ERROR_INVALID with a message of several lines, ready to print: the position
 * and cause, the line with a caret, and a suggestion where there is one. */
gboolean sim_scenarios_load_file(SimArena *arena, const SimDialect *const *dialects,
                                 const char *path, SimScenarios *out, GError **error);

/* The same from memory. `path` names the text in messages, and fixtures are found beside it. */
gboolean sim_scenarios_load_text(SimArena *arena, const SimDialect *const *dialects,
                                 const char *path, const char *text, gsize len, SimScenarios *out,
                                 GError **error);

/* The same with `fixture` as the text of whatever fixture it names, so that no file is read. */
gboolean sim_scenarios_load_with_fixture(SimArena *arena, const SimDialect *const *dialects,
                                         const char *path, const char *text, const char *fixture,
                                         SimScenarios *out, GError **error);

/* The same from standard input, whose fixtures are found from the current folder. */
gboolean sim_scenarios_load_stdin(SimArena *arena, const SimDialect *const *dialects,
                                  SimScenarios *out, GError **error);

/* Whether `path` ends in .yaml or .yml, in any letter case. */
gboolean sim_is_yaml_name(const char *path);

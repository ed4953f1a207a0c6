/* Which systems have which words of the language; see SimDialect.words. */
#pragma once

#include "scenario/types/type.h"

/* Whether `dialect` lists the word "PLACE.NAME", or the verb NAME if `place` is NULL. It says
 * nothing of a key that every system has. */
gboolean sim_dialect_has_word(const SimDialect *dialect, const char *place, const char *name);

/* Whether it has a key that sim_type_keys() gave for it. */
gboolean sim_dialect_has_key(const SimDialect *dialect, const SimKey *key);

/* Lists the keys of `type` that it has. */
void sim_dialect_keys(const SimDialect *dialect, const SimType *type, SimKeys *out);

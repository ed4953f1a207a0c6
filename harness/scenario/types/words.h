/* Which systems have which words of the language; see SimDialect.words. */
#pragma once

#include "scenario/types/type.h"

/* Whether `dialect` has the word "PLACE.NAME", or the verb NAME if `place` is NULL. */
gboolean sim_dialect_has_word(const SimDialect *const *dialects, const SimDialect *dialect,
                              const char *place, const char *name);

/* Whether it has every word that `key` of `owner` needs. */
gboolean sim_dialect_has_key(const SimDialect *const *dialects, const SimDialect *dialect,
                             const SimType *owner, const SimKey *key);

/* Walking all the keys of the scenario language. */
#pragma once

#include "scenario/types/type.h"

/* Calls `func` once for each key of each type in the language, and for the dialect's own. */
typedef void SimKeyFunc(const SimType *owner, const SimKey *key, gpointer data);
void sim_each_key(const SimDialect *dialect, SimKeyFunc *func, gpointer data);

/* Returns a new vector of the words that a dialect may list: one for each `per_system` key. */
GStrv sim_marked_words(void);

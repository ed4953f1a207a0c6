/* Walking all the keys of the scenario language. */
#pragma once

#include "scenario/types/type.h"

/* Whether the language has this word at all, so that a dialect may list it. */
gboolean sim_word_exists(const char *word);

/* Calls `func` once for each key of each type in the language. */
typedef void SimKeyFunc(const SimType *owner, const SimKey *key, gpointer data);
void sim_each_key(SimKeyFunc *func, gpointer data);

#include "scenario/types/words.h"

static gboolean is_word(const char *word, const char *place, const char *name) {
  if (place == NULL)
    return g_str_equal(word, name);
  gsize len = strlen(place);
  return strncmp(word, place, len) == 0 && word[len] == '.' && g_str_equal(word + len + 1, name);
}

static gboolean lists(const SimDialect *dialect, const char *place, const char *name) {
  for (const char *const *word = dialect->words; *word != NULL; word++)
    if (is_word(*word, place, name))
      return TRUE;
  return FALSE;
}

gboolean sim_dialect_has_word(const SimDialect *const *dialects, const SimDialect *dialect,
                              const char *place, const char *name) {
  if (lists(dialect, place, name))
    return TRUE;
  for (; *dialects != NULL; dialects++)
    if (*dialects != dialect && lists(*dialects, place, name))
      return FALSE;
  return TRUE;
}

static const char *word_of(const SimKey *key) {
  return key->word != NULL ? key->word : key->name;
}

static gboolean has_words(const SimType *owner) {
  return owner->place != NULL || owner->kind == SIM_KIND_STEP;
}

gboolean sim_dialect_has_key(const SimDialect *const *dialects, const SimDialect *dialect,
                             const SimType *owner, const SimKey *key) {
  if (key->place != NULL && !sim_dialect_has_word(dialects, dialect, key->place, word_of(key)))
    return FALSE;
  return !has_words(owner) || sim_dialect_has_word(dialects, dialect, owner->place, word_of(key));
}

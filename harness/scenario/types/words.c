#include "scenario/types/words.h"

static gboolean is_word(const char *word, const char *place, const char *name) {
  if (place == NULL)
    return g_str_equal(word, name);
  gsize len = strlen(place);
  return strncmp(word, place, len) == 0 && word[len] == '.' && g_str_equal(word + len + 1, name);
}

gboolean sim_dialect_has_word(const SimDialect *dialect, const char *place, const char *name) {
  for (const char *const *word = dialect->words; *word != NULL; word++)
    if (is_word(*word, place, name))
      return TRUE;
  return FALSE;
}

gboolean sim_dialect_has_key(const SimDialect *dialect, const SimKey *key) {
  return !key->per_system ||
         sim_dialect_has_word(dialect, key->place, key->word != NULL ? key->word : key->name);
}

void sim_dialect_keys(const SimDialect *dialect, const SimType *type, SimKeys *out) {
  sim_type_keys(type, dialect, out);
  guint n_all = out->len;
  out->len = 0;
  for (guint i = 0; i < n_all; i++)
    if (sim_dialect_has_key(dialect, &out->items[i]))
      out->items[out->len++] = out->items[i];
}

#include "scenario/words.h"

#include "scenario/keys.h"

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

static void visit(const SimType *type, GHashTable *seen, SimKeyFunc *func, gpointer data) {
  if (type == NULL || !g_hash_table_add(seen, (gpointer)type))
    return;
  visit(type->item, seen, func, data);
  SimKeys keys;
  sim_type_keys(type, &keys);
  for (guint i = 0; i < keys.len; i++) {
    func(type, &keys.items[i], data);
    visit(keys.items[i].type, seen, func, data);
  }
}

void sim_each_key(SimKeyFunc *func, gpointer data) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  visit(&sim_type_scenario, seen, func, data);
  visit(&sim_type_fixture, seen, func, data);
}

typedef struct {
  const char *word;
  gboolean found;
} Search;

static void match_key(const SimType *owner, const SimKey *key, gpointer data) {
  Search *search = data;
  if ((has_words(owner) && is_word(search->word, owner->place, word_of(key))) ||
      (key->place != NULL && is_word(search->word, key->place, word_of(key))))
    search->found = TRUE;
}

gboolean sim_word_exists(const char *word) {
  Search search = {word, FALSE};
  sim_each_key(match_key, &search);
  return search.found;
}

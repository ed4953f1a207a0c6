#include "support/keys.h"

#include "scenario/language/keys.h"

static void visit(const SimDialect *dialect, const SimType *type, GHashTable *seen,
                  SimKeyFunc *func, gpointer data) {
  if (type == NULL || !g_hash_table_add(seen, (gpointer)type))
    return;
  visit(dialect, type->item, seen, func, data);
  SimKeys keys;
  sim_type_keys(type, dialect, &keys);
  for (guint i = 0; i < keys.len; i++) {
    func(type, &keys.items[i], data);
    visit(dialect, keys.items[i].type, seen, func, data);
  }
}

void sim_each_key(const SimDialect *dialect, SimKeyFunc *func, gpointer data) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  visit(dialect, &sim_type_scenario, seen, func, data);
  visit(dialect, &sim_type_fixture, seen, func, data);
}

static void add_word(G_GNUC_UNUSED const SimType *owner, const SimKey *key, gpointer words) {
  const char *name = key->word != NULL ? key->word : key->name;
  g_autofree char *word =
      key->place != NULL ? g_strconcat(key->place, ".", name, NULL) : g_strdup(name);
  if (key->per_system)
    g_strv_builder_add(words, word);
}

GStrv sim_marked_words(void) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  sim_each_key(&(SimDialect){0}, add_word, words);
  return g_strv_builder_end(words);
}

#include "support/keys.h"

#include "scenario/language/keys.h"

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

static gboolean is_word(const char *word, const char *place, const SimKey *key) {
  const char *name = key->word != NULL ? key->word : key->name;
  g_autofree char *full = place != NULL ? g_strconcat(place, ".", name, NULL) : g_strdup(name);
  return g_str_equal(word, full);
}

static void match_key(const SimType *owner, const SimKey *key, gpointer data) {
  Search *search = data;
  if (((owner->place != NULL || owner->kind == SIM_KIND_STEP) &&
       is_word(search->word, owner->place, key)) ||
      (key->place != NULL && is_word(search->word, key->place, key)))
    search->found = TRUE;
}

gboolean sim_word_exists(const char *word) {
  Search search = {word, FALSE};
  sim_each_key(match_key, &search);
  return search.found;
}

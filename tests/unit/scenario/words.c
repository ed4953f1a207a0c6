/* The systems' words, and the reference page. */
#include "scenario/types/words.h"

#include "loading.h"
#include "support/keys.h"

Test(words, that_a_system_lists_all_exist) {
  for (const SimDialect *const *dialect = sim_all_dialects(); *dialect != NULL; dialect++)
    for (const char *const *word = (*dialect)->words; *word != NULL; word++)
      cr_expect(sim_word_exists(*word), "%s lists \"%s\"", (*dialect)->name, *word);
  cr_expect_not(sim_word_exists("run.scope"));
  cr_expect_not(sim_word_exists("count"));
}

Test(words, that_a_system_lacks_are_refused_naming_those_that_have_them) {
  assert_refusals(
      sim_all_dialects(), "",
      REFUSALS({"{system: swarm, steps: [§gc]}", "nothing here on swarm; it needs system nomad"},
               {"{steps: [], volumes: [{id: a, §scope: multi}]}", "it needs system swarm"},
               {"{steps: [create: {id: a, §profile: p}]}", "it needs system mesos"},
               {"{steps: [run: {job: j, volume: §'group:g'}]}", "it needs system swarm"},
               {"{volumes: [a], steps: [expect: {volume: a, §state: CREATED}]}", "system mesos"},
               {"{system: mesos, volumes: [a], steps: [expect: {volume: a, §claims: []}]}",
                "it needs system nomad or swarm"},
               {"{system: swarm, volumes: [a],\n"
                " steps: [run: {job: j, volumes: [{volume: a, §access_mode: x}]}]}",
                "it needs system nomad"}));
}

static void check_documented(const SimType *owner, const SimKey *key, gpointer page) {
  g_autofree char *quoted = g_strdup_printf("`%s`", key->name);
  cr_expect(strstr(page, quoted) != NULL, "%s of %s is not documented", quoted, owner->what);
  cr_expect(g_str_has_suffix(key->about, "."), "%s of %s has no sentence", quoted, owner->what);
}

Test(words, are_all_in_the_reference) {
  g_autofree char *page = NULL;
  cr_assert(g_file_get_contents(SOURCE_DIR "/docs/scenarios.md", &page, NULL, NULL));
  sim_each_key(check_documented, page);
}

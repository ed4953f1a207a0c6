/* The systems' words, and the reference page. */
#include "scenario/types/words.h"

#include "loading.h"
#include "support/keys.h"

Test(words, that_a_system_lists_are_all_marked_in_their_rows) {
  g_auto(GStrv) marked = sim_marked_words();
  for (const SimDialect *const *dialect = sim_all_dialects(); *dialect != NULL; dialect++)
    for (const char *const *word = (*dialect)->words; *word != NULL; word++)
      cr_expect(g_strv_contains((const char *const *)marked, *word), "%s lists \"%s\"",
                (*dialect)->name, *word);
  cr_expect_not(g_strv_contains((const char *const *)marked, "run.count"));
}

Test(words, that_one_system_adds_take_nothing_from_another) {
  SimDialect plain = *open_dialects()[0], greedy = plain;
  plain.words = (const char *const[]){NULL};
  greedy.name = "greedy";
  greedy.words = (const char *const[]){"stop", "run.count", NULL};
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load_on(arena, (const SimDialect *const[]){&plain, &greedy, NULL},
              "{volumes: v, steps: [run: {job: j, volume: v, count: 2}, stop: j]}");
  cr_assert_eq(scenario->steps.items[0].run->count, 2);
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
                "it needs system nomad, swarm or kubernetes"},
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
  for (const SimDialect *const *dialect = sim_all_dialects(); *dialect != NULL; dialect++)
    sim_each_key(*dialect, check_documented, page);
}

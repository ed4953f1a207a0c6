/* The releases of each system, and which of them fixes a bug. */
#include "scenario/releases.h"

#include "loading.h"
#include "systems/nomad/dialect.h"

static SimVersion parse(const char *text) {
  SimVersion version;
  cr_assert(sim_version_parse(text, &version, NULL));
  return version;
}

Test(releases, are_in_order_and_span_what_is_modelled) {
  for (const SimDialect *const *dialect = sim_all_dialects(); *dialect != NULL; dialect++) {
    g_autoptr(GArray) list = sim_releases_list(*dialect);
    const SimRelease *releases = (const SimRelease *)list->data;
    if (list->len == 0)
      continue;
    cr_expect_str_eq(releases[0].version.text, (*dialect)->oldest);
    cr_expect_str_eq(releases[list->len - 1].version.text, (*dialect)->newest);
    for (guint i = 1; i < list->len; i++) {
      const SimVersion *version = &releases[i].version;
      cr_expect_lt(sim_version_compare(&releases[i - 1].version, version), 0, "%s", version->text);
      cr_expect(sim_range_contains((*dialect)->releases, version), "%s", version->text);
    }
  }
}

Test(releases, name_the_first_public_fix_and_an_earlier_enterprise_one) {
  static const struct {
    const char *range, *version, *fix;
  } cases[] = {
      {"<1.6.11 || >=1.7.0 <1.7.8", "1.7.7", "1.8.0 (Enterprise: 1.7.8)"},
      {"<1.6.11 || >=1.7.0 <1.7.8", "1.6.3", "1.8.0 (Enterprise: 1.6.11)"},
      {"<1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", "1.4.9", "1.4.12"},
      {"<1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", "1.3.14", "1.4.12"},
      {"<1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", "1.5.6", "1.5.8"},
      {"<1.8.0", "1.7.99", "1.8.0"},
      {"<1.11.9 || >=2.0.0", "1.11.3", "1.11.9 (Enterprise)"},
      {">=1.3.0", "1.5.6", NULL},
      {NULL, "1.5.6", NULL},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    SimVersion version = parse(cases[i].version);
    SimFix fix = sim_range_find_fix(&nomad_dialect, cases[i].range, &version);
    g_autofree char *text = sim_fix_format(&fix);
    cr_expect_eq(g_strcmp0(text, cases[i].fix), 0, "case %u gave %s", i, text);
  }
}

Test(releases, fix_a_scenario_once_none_of_its_bugs_applies) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load_on(arena, sim_all_dialects(),
                                        "steps: []\n"
                                        "known_bugs:\n"
                                        "  - {versions: <1.2.5, breaks: leaked-mount}\n"
                                        "  - {versions: '>=1.2.5 <1.3.4', breaks: stuck-claim}\n");
  SimVersion version = parse("1.0.4");
  SimFix fix = sim_scenario_find_fix(scenario, &version);
  cr_assert_str_eq(fix.first_public.text, "1.3.4");
}

Test(releases, mark_where_a_range_starts_with_enterprise_ones) {
  g_autofree char *text = sim_range_format_starts(&nomad_dialect, ">=1.5.9 <1.6.0 || >=1.7.8");
  cr_assert_str_eq(text, "1.5.9, 1.7.8 (Enterprise), 1.8.0");
}

Test(releases, that_never_were_or_were_not_compared_have_a_caveat) {
  SimVersion never = parse("1.7.99"), other = parse("1.7.6"), compared = parse("1.7.7");
  g_autofree char *of_never = sim_release_caveat(&nomad_dialect, &never);
  g_autofree char *of_other = sim_release_caveat(&nomad_dialect, &other);
  assert_contains(of_never, "1.7.99 was never released");
  assert_contains(of_other, "never compared with a binary");
  cr_assert_null(sim_release_caveat(&nomad_dialect, &compared));
}

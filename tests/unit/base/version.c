#include "base/version.h"

#include <criterion/criterion.h>

static gboolean contains(const char *range, const char *text) {
  SimVersion version;
  cr_assert(sim_version_parse(text, &version, NULL), "%s", text);
  cr_assert(range == NULL || sim_range_validate(range, NULL), "%s", range);
  return sim_range_contains(range, &version);
}

Test(version, keeps_its_text_less_the_v) {
  SimVersion version;
  cr_assert(sim_version_parse("v1.10", &version, NULL));
  cr_assert_str_eq(version.text, "1.10");
  cr_assert(version.major == 1 && version.minor == 10 && version.patch == 0);
}

Test(version, refuses_other_text) {
  const char *const texts[] = {"",       "1",       "1.",   "1.2.x",
                               "latest", "1.2.3.4", "1.2 ", "1.99999999999"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    cr_assert_not(sim_version_parse(texts[i], &(SimVersion){0}, NULL), "%s", texts[i]);
}

Test(range, compares_numbers_rather_than_text) {
  cr_assert(contains(">1.9.7", "1.11.3"));
  cr_assert_not(contains("<1.9.7", "1.11.3"));
}

Test(range, has_alternatives_of_comparisons) {
  const char *range = ">=1.6.0 <1.7.8 || 1.8.0";
  cr_assert(contains(range, "1.6.0") && contains(range, "1.7.7") && contains(range, "1.8.0"));
  cr_assert_not(contains(range, "1.5.9") || contains(range, "1.7.8") || contains(range, "1.8.1"));
  cr_assert(contains(NULL, "0.1"));
}

Test(range, takes_a_major_number_where_that_is_clear) {
  cr_assert(contains(">=23 <25", "24.0.9"));
  cr_assert_not(contains("<25", "25.0.0"));
  cr_assert_not(sim_range_validate("<=25", NULL) || sim_range_validate("25", NULL));
}

Test(range, ignores_suffixes) {
  cr_assert(contains(">=2.0.6", "2.0.6-dev"));
  cr_assert(contains("1.8.9", "1.8.9+ent"));
}

Test(range, refuses_other_text) {
  const char *const ranges[] = {"", ">=", "1.2 |", "1.2 | 1.3", "|| 1.2", "~1.2", "1.2 - 1.4"};
  for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++)
    cr_assert_not(sim_range_validate(ranges[i], NULL), "%s", ranges[i]);
}

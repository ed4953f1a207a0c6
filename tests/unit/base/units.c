#include "base/units.h"

#include <criterion/criterion.h>

Test(units, reads_durations) {
  const struct {
    const char *text;
    SimDuration value;
  } cases[] = {{"0", 0},
               {"250ms", 250 * SIM_MILLISECOND},
               {"1.5s", 1500 * SIM_MILLISECOND},
               {"1h30m", 90 * SIM_MINUTE},
               {"2 S", 2 * SIM_SECOND}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    SimDuration value = -1;
    cr_assert(sim_duration_parse(cases[i].text, &value, NULL), "%s", cases[i].text);
    cr_assert_eq(value, cases[i].value, "%s", cases[i].text);
  }
}

Test(units, refuses_what_is_not_a_duration) {
  const char *const texts[] = {"", "5", "s", "-1s", "1.2.3s", "5 parsecs", "9000h", "1e9h"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    SimDuration value = 0;
    cr_assert_not(sim_duration_parse(texts[i], &value, NULL), "%s", texts[i]);
  }
}

Test(units, reads_sizes_in_any_case) {
  guint64 bytes = 0;
  cr_assert(sim_size_parse("1.5 gib", &bytes, NULL));
  cr_assert_eq(bytes, 1536 * SIM_MIB);
  cr_assert(sim_size_parse("2GB", &bytes, NULL));
  cr_assert_eq(bytes, 2000000000);
  cr_assert(sim_size_parse("10Gi", &bytes, NULL) && bytes == 10 * SIM_GIB);
  cr_assert(sim_size_parse("10G", &bytes, NULL) && bytes == 10000000000);
  cr_assert_not(sim_size_parse("2 GiBs", &bytes, NULL));
  cr_assert_not(sim_size_parse("99999999999TiB", &bytes, NULL));
}

Test(units, formats_what_it_reads_back) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 500; i++) {
    guint64 value = (guint64)g_rand_int_range(random, 0, 5000) << g_rand_int_range(random, 0, 31);
    g_autofree char *size = sim_size_format(value);
    g_autofree char *duration = sim_duration_format((SimDuration)value);
    guint64 bytes = 1;
    SimDuration time = 1;
    cr_assert(sim_size_parse(size, &bytes, NULL) && bytes == value, "%s", size);
    cr_assert(sim_duration_parse(duration, &time, NULL) && time == (SimDuration)value, "%s",
              duration);
  }
}

#include "batch/perch.h"

#include <criterion/criterion.h>

#include "batch/capacity.h"

Test(perch, holds_one_cpu_until_it_is_left_or_its_time_is_up) {
  guint cores = sim_count_cores();
  SimPerch perch = {0};
  sim_perch_take(&perch);
  cr_assert_eq(sim_count_cores(), 1);
  sim_perch_leave(&perch);
  cr_assert_eq(sim_count_cores(), cores);

  sim_perch_take(&perch);
  perch.until = g_get_monotonic_time();
  sim_perch_take(&perch);
  cr_assert_eq(sim_count_cores(), cores);
  sim_perch_take(&perch);
  cr_assert_eq(sim_count_cores(), 1);
}

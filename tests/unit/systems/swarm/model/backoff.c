#include <criterion/criterion.h>

#include "systems/swarm/model/retry_queue.h"
#include "systems/swarm/switches.h"

Test(backoff, doubles_up_to_ten_minutes) {
  cr_expect_eq(swarm_backoff(0, 0), 0);
  cr_expect_eq(swarm_backoff(1, 0), 200 * SIM_MILLISECOND);
  for (guint n = 2; n <= 12; n++)
    cr_expect_eq(swarm_backoff(n, 0), 2 * swarm_backoff(n - 1, 0), "attempt %u", n);
  for (guint n = 13; n <= 36; n++)
    cr_expect_eq(swarm_backoff(n, 0), 10 * SIM_MINUTE, "attempt %u", n);
}

Test(backoff, overflows_at_37_and_is_gone_from_55) {
  cr_expect_eq(swarm_backoff(37, 0), 0);
  cr_expect_eq(swarm_backoff(38, 0), 10 * SIM_MINUTE);
  cr_expect_eq(swarm_backoff(39, 0), 0);
  cr_expect_eq(swarm_backoff(54, 0), 10 * SIM_MINUTE);
  for (guint n = 55; n < 200; n++)
    cr_expect_eq(swarm_backoff(n, 0), 0, "attempt %u", n);
}

Test(backoff, differs_when_bounded_only_where_it_would_overflow) {
  SimSwitches bounded = (SimSwitches)1 << SWARM_BOUNDED_BACKOFF;
  for (guint n = 0; n < 200; n++)
    cr_expect_eq(swarm_backoff(n, bounded), swarm_backoff(MIN(n, 36), 0), "attempt %u", n);
}

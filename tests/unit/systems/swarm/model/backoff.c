#include <criterion/criterion.h>

#include "systems/swarm/model/retry_queue.h"
#include "systems/swarm/switches.h"

static const SimSwitches none;

Test(backoff, doubles_up_to_ten_minutes) {
  cr_expect_eq(swarm_backoff(0, none), 0);
  cr_expect_eq(swarm_backoff(1, none), 200 * SIM_MILLISECOND);
  for (guint n = 2; n <= 12; n++)
    cr_expect_eq(swarm_backoff(n, none), 2 * swarm_backoff(n - 1, none), "attempt %u", n);
  for (guint n = 13; n <= 36; n++)
    cr_expect_eq(swarm_backoff(n, none), 10 * SIM_MINUTE, "attempt %u", n);
}

Test(backoff, overflows_at_37_and_is_gone_from_55) {
  cr_expect_eq(swarm_backoff(37, none), 0);
  cr_expect_eq(swarm_backoff(38, none), 10 * SIM_MINUTE);
  cr_expect_eq(swarm_backoff(39, none), 0);
  cr_expect_eq(swarm_backoff(54, none), 10 * SIM_MINUTE);
  for (guint n = 55; n < 200; n++)
    cr_expect_eq(swarm_backoff(n, none), 0, "attempt %u", n);
}

Test(backoff, differs_when_bounded_only_where_it_would_overflow) {
  SimSwitches bounded = {0};
  sim_switch_set(&bounded, SWARM_BOUNDED_BACKOFF, TRUE);
  for (guint n = 0; n < 200; n++)
    cr_expect_eq(swarm_backoff(n, bounded), swarm_backoff(MIN(n, 36), none), "attempt %u", n);
}

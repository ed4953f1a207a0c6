#include <criterion/criterion.h>

#include "systems/mesos/model/rpc.h"

Test(mesos_retries, the_limit_doubles_from_ten_seconds_to_ten_minutes) {
  cr_assert_eq(mesos_retry_limit(0), 10 * SIM_SECOND);
  cr_assert_eq(mesos_retry_limit(1), 20 * SIM_SECOND);
  cr_assert_eq(mesos_retry_limit(5), 320 * SIM_SECOND);
  cr_assert_eq(mesos_retry_limit(6), 10 * SIM_MINUTE);
  cr_assert_eq(mesos_retry_limit(G_MAXUINT), 10 * SIM_MINUTE);
}

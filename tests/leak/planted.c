/* Leaks on purpose, to prove that the sanitizer run would notice a leak on a fiber. */
#include <criterion/criterion.h>

#include "fiber/sched.h"

static void leak(gpointer sched) {
  for (int i = 0; i < 100; i++) {
    char *lost = g_strdup_printf("block %d", i);
    cr_assert(sim_sleep(sched, (SimDuration)strlen(lost)));
  }
}

Test(planted, leak_on_a_fiber) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_VIRTUAL, 0);
  cr_assert(sim_sched_run(sched, leak, sched, SIM_FOREVER, NULL));
}

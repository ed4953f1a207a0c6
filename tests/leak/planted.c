/* Leaks on purpose, to prove that the sanitizer run would notice a leak on a fiber. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "fiber/sched.h"

static void leak(gpointer sched) {
  for (int i = 0; i < 100; i++) {
    /* Not through a library: a trace gets lost in code that has no frame pointers. */
    char *volatile lost = malloc(16);
    cr_assert(sim_sleep(sched, lost != NULL ? SIM_MILLISECOND : 0));
  }
}

Test(planted, leak_on_a_fiber) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_VIRTUAL, 0);
  cr_assert(sim_sched_run(sched, leak, sched, SIM_FOREVER, NULL));
}

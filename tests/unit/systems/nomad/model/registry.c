/* Seed 0 leaves out probes that nothing can affect. Those that matter must still come on time. */
#include "steps.h"

#define PROBES(count) EXPECT("call: Probe, code: UNAVAILABLE, count: " #count)

Test(registry, a_late_fault_meets_the_probe_that_is_due_next) {
  test_assert_breaks_on_seeds(
      ON("1.11.3") ONE_VOLUME STEPS
      "- wait: 610s\n"
      "- fail: {call: Probe, code: UNAVAILABLE, times: 2}\n"
      "- wait: 15s\n" PROBES(0) "- wait: 6s\n" PROBES(1) "- wait: 30s\n" PROBES(2),
      "", 3);
}

Test(registry, a_client_that_restarts_after_a_fault_is_set_goes_on_probing) {
  test_assert_breaks_on_seeds(ON("1.11.3") ONE_VOLUME STEPS
                              "- fail: {call: Probe, code: UNAVAILABLE, skip: 2, times: 1}\n"
                              "- restart: {node: n1}\n" PROBES(0) "- wait: 60s\n" PROBES(1),
                              "", 3);
}

/* Counts that come from the log's index, which is kept up to date between expectations. */
#include <criterion/criterion.h>

#include "support/run.h"

#define SHARED_VOLUME                                                                              \
  "versions: [1.11.3]\n"                                                                           \
  "nodes: [n1, n2]\n"                                                                              \
  "volumes: [{id: data}, {id: other}]\n"                                                           \
  "steps:\n"
#define RUN(keys) "- run: {volume: data, access_mode: multi-node-multi-writer, " keys "}\n"
#define CALLS(keys, count) "- expect: {call: " keys ", count: " #count "}\n"

Test(call_filter, a_count_follows_later_calls) {
  test_assert_breaks(SHARED_VOLUME CALLS("NodePublishVolume", 0) RUN("job: a, node: n1")
                         CALLS("NodePublishVolume", 1) RUN("job: b, node: n2, count: 2")
                             CALLS("NodePublishVolume", 3) CALLS("NodePublishVolume, since: 3", 2)
                                 CALLS("NodePublishVolume, volume: data, node: n2", 2)
                                     CALLS("NodePublishVolume, volume: other", 0),
                     "");
}

Test(call_filter, a_job_has_its_own_calls_and_once_each_those_for_its_volume_on_its_nodes) {
  test_assert_breaks(SHARED_VOLUME RUN("job: a, node: n1") RUN("job: b, node: n1, count: 2")
                         RUN("job: c, node: n2") CALLS("NodePublishVolume, job: b", 2)
                             CALLS("NodePublishVolume, job: b.1", 1) CALLS("NodeStageVolume", 2)
                                 CALLS("NodeStageVolume, job: b", 1)
                                     CALLS("NodeStageVolume, job: b, node: n2", 0)
                                         CALLS("NodeStageVolume, job: b, volume: other", 0),
                     "");
}

/* Retries come 2, 6 and 14 s after the first attach. */
Test(call_filter, a_count_follows_repeats_of_a_call_that_it_has_counted) {
  test_assert_breaks(
      SHARED_VOLUME
      "- fail: {call: ControllerPublishVolume, code: FAILED_PRECONDITION, times: 4}\n" RUN(
          "job: a, node: n1")
          CALLS("ControllerPublishVolume", 1) "- wait: 3s\n" CALLS(
              "ControllerPublishVolume", 2) "- wait: 1m\n" CALLS("ControllerPublishVolume", 5)
              CALLS("ControllerPublishVolume, code: OK", 1),
      "");
}

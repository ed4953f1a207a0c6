#include <criterion/criterion.h>

#include "support/run.h"

/* The order is the one that 1.6.3 to 1.11.3 most often take. */
Test(controller, the_newest_call_that_waits_goes_next) {
  test_assert_breaks("volumes: [v1, v2, v3, v4, v5]\n"
                     "steps:\n"
                     "- hold: ControllerPublishVolume\n"
                     "- run: {job: j1, volume: v1}\n"
                     "- run: {job: j2, volume: v2}\n"
                     "- run: {job: j3, volume: v3}\n"
                     "- run: {job: j4, volume: v4}\n"
                     "- run: {job: j5, volume: v5}\n"
                     "- release: ControllerPublishVolume\n"
                     "- expect:\n"
                     "    order:\n"
                     "    - {call: ControllerPublishVolume, volume: v5}\n"
                     "    - {call: ControllerPublishVolume, volume: v2}\n"
                     "    - {call: ControllerPublishVolume, volume: v4}\n"
                     "    - {call: ControllerPublishVolume, volume: v3}\n",
                     "");
}

/* Later than that the release fails, as scenarios/nomad/restarts/stop-without-plugin.yaml shows. */
Test(controller, a_claim_is_freed_with_no_detach_as_the_last_plugin_stops) {
  test_assert_breaks("volumes: [data]\n"
                     "steps:\n"
                     "- hold: NodePublishVolume\n"
                     "- run: {job: a, volume: data}\n"
                     "- plugin: stop\n"
                     "- expect: {volume: data, claims: [], attached: [n1]}\n",
                     "leaked-mount@5 leaked-attachment@5");
}

/* Its claim is a past one as soon as it is written. */
Test(controller, the_detach_overtakes_a_job_that_was_stopped_before_it_could_claim) {
  test_assert_breaks("versions: [1.9.7]\n"
                     "allow: [overlapping-calls]\n"
                     "volumes: [data]\n"
                     "steps:\n"
                     "- fail: {call: ControllerPublishVolume, code: FAILED_PRECONDITION}\n"
                     "- run: {job: a, volume: data}\n"
                     "- stop: a\n",
                     "detach-while-mounted@4");
}

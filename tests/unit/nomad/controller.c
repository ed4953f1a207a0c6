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

#include "unit/systems/swarm/model/steps.h"

Test(retries, each_retry_stages_again_after_its_wait) {
  assert_passes(SWARM DATA "steps:\n"
                           "- fail: {call: NodePublishVolume, times: 3}\n"
                           "- run: {job: a, volume: data}\n"
                           "- wait: 1200ms\n"
                           "- expect: {call: NodePublishVolume, count: 3}\n"
                           "- expect: {job: a, state: running, within: 300ms}\n"
                           "- expect: {call: NodeStageVolume, count: 4}\n"
                           "- expect: {metric: agent_retries, count: 3}\n");
}

Test(retries, a_new_assignment_ends_the_wait) {
  assert_passes(SWARM DATA "steps:\n"
                           "- fail: {call: NodeStageVolume, times: always}\n"
                           "- run: {job: a, volume: data}\n"
                           "- wait: 2m\n"
                           "- heal: {}\n"
                           "- expect: {job: a, state: pending}\n"
                           "- failover: {}\n"
                           "- expect: {job: a, state: running}\n");
}

Test(retries, one_deadline_covers_a_whole_attempt) {
  assert_passes(SWARM DATA "allow: [overlapping-calls]\n"
                           "steps:\n"
                           "- hold: {call: NodeStageVolume}\n"
                           "- hold: {call: NodePublishVolume}\n"
                           "- run: {job: a, volume: data}\n"
                           "- wait: 10s\n"
                           "- release: {call: NodeStageVolume}\n"
                           "- wait: 4s\n"
                           "- expect: {job: a, state: pending}\n"
                           "- expect: {job: a, state: running, within: 2s}\n");
}

Test(retries, a_task_waits_five_minutes) {
  assert_passes(SWARM DATA "steps:\n"
                           "- fail: {call: NodeStageVolume, times: always}\n"
                           "- run: {job: a, volume: data}\n"
                           "- wait: 299s\n"
                           "- expect: {job: a, state: pending}\n"
                           "- expect: {job: a, state: failed, within: 2s}\n"
                           "- expect: {volume: data, publish: {n1: none}, within: 1s}\n");
}

Test(retries, a_failing_volume_leaves_the_worker_to_others) {
  assert_passes(SWARM "volumes: [{id: bad}, {id: good}]\n"
                      "steps:\n"
                      "- fail: {call: ControllerPublishVolume, volume: bad, times: always}\n"
                      "- run: {job: a, volume: bad}\n"
                      "- run: {job: b, volume: good}\n"
                      "- expect: {job: b, state: running}\n");
}

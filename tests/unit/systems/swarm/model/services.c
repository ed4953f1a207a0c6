#include "unit/systems/swarm/model/steps.h"

Test(services, an_update_stops_before_it_starts) {
  assert_passes(SWARM SHARED_DATA "steps:\n"
                                  "- run: {job: a, volume: data, stop_delay: 3s}\n"
                                  "- run: {job: a, volume: data}\n"
                                  "- expect: {job: a@1, state: stopping}\n"
                                  "- expect: {job: a@2, state: pending}\n"
                                  "- expect: {job: a@2, state: running, within: 4s}\n"
                                  "- expect: {call: NodeUnpublishVolume, count: 0}\n");
}

Test(services, scaling_leaves_other_tasks_alone) {
  assert_passes(SWARM SHARED_DATA "steps:\n"
                                  "- run: {job: a, volume: data, count: 2}\n"
                                  "- run: {job: a, volume: data, count: 3}\n"
                                  "- run: {job: a, volume: data, count: 2}\n"
                                  "- expect: {job: a.1@1, state: running}\n"
                                  "- expect: {volume: data, claims: [a.0, a.1]}\n");
}

Test(services, a_task_that_is_stopped_alone_is_replaced) {
  assert_passes(SWARM SHARED_DATA "steps:\n"
                                  "- run: {job: a, volume: data, count: 2}\n"
                                  "- stop: a.1\n"
                                  "- expect: {job: a.0@1, state: running}\n"
                                  "- expect: {job: a.1@1, state: stopped}\n"
                                  "- expect: {job: a.1@2, sees: data}\n");
}

Test(services, a_task_gets_all_its_volumes) {
  assert_passes(SWARM "volumes: [{id: one}, {id: two}]\n"
                      "steps:\n"
                      "- hold: {call: NodePublishVolume, volume: two}\n"
                      "- run: {job: a, volumes: [one, two]}\n"
                      "- expect: {job: a, state: pending}\n"
                      "- heal: {}\n"
                      "- expect: {job: a, volume: two, sees: two}\n"
                      "- expect: {job: a, volume: one, sees: one}\n");
}

Test(services, a_crash_is_final_by_default) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- crash: {job: a}\n"
                           "- expect: {job: a, state: failed}\n"
                           "- expect: {volume: data, attached: []}\n"
                           "- run: {job: a, volume: data}\n"
                           "- expect: {job: a, state: running}\n");
}

Test(services, restarts_are_five_seconds_apart) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data, reschedule: true}\n"
                           "- crash: {job: a}\n"
                           "- expect: {job: a@2, state: running}\n"
                           "- crash: {job: a}\n"
                           "- wait: 4s\n"
                           "- expect: {job: a, state: failed}\n"
                           "- expect: {job: a, state: running, within: 2s}\n");
}

Test(services, a_pending_task_can_be_withdrawn) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- run: {job: b, volume: data}\n"
                           "- expect: {job: b, state: pending}\n"
                           "- stop: {job: b}\n"
                           "- stop: {job: b, refused: true, message: not found}\n"
                           "- stop: {job: a}\n"
                           "- expect: {volume: data, claims: [], attached: []}\n");
}

Test(services, a_global_one_follows_the_nodes) {
  assert_passes(SHARED_DATA "system: swarm\n"
                            "switches: {always_unstage: true, global_reserves: true}\n"
                            "nodes: [n1, n2]\n"
                            "steps:\n"
                            "- drain: {node: n2}\n"
                            "- run: {job: a, volume: data, global: true}\n"
                            "- expect: {volume: data, attached: [n1]}\n"
                            "- drain: {node: n2, enable: false}\n"
                            "- drain: {node: n1}\n"
                            "- expect: {volume: data, attached: [n2]}\n"
                            "- drain: {node: n1, enable: false}\n"
                            "- expect: {volume: data, attached: [n1, n2]}\n"
                            "- expect: {job: a, state: running}\n");
}

Test(services, a_task_that_ends_well_is_replaced_unless_it_is_a_batch) {
  assert_passes(SWARM SHARED_DATA "steps:\n"
                                  "- run: {job: a, volume: data, reschedule: true}\n"
                                  "- run: {job: b, volume: data, reschedule: true, batch: true}\n"
                                  "- parallel: [exit: a, exit: b]\n"
                                  "- wait: 10s\n"
                                  "- expect: {job: a@2, state: running}\n"
                                  "- expect: {job: b, state: complete}\n"
                                  "- run: {job: b, volume: data, refused: true, message: mode}\n");
}

Test(services, a_task_waits_in_vain_for_a_lost_volume) {
  assert_passes(SWARM DATA "allow: [forbidden-retry]\n"
                           "steps:\n"
                           "- lose: data\n"
                           "- run: {job: a, volume: data}\n"
                           "- expect: {call: ControllerPublishVolume, code: NOT_FOUND}\n"
                           "- expect: {job: a, state: failed, within: 6m}\n");
}

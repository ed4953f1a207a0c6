#include "unit/systems/swarm/model/steps.h"

Test(nodes, a_restart_publishes_again_under_running_tasks) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- restart: {node: n1}\n"
                           "- expect: {job: a@1, state: running, sees: data}\n"
                           "- expect: {call: NodePublishVolume, changed: false, count: 1}\n");
}

Test(nodes, a_stopping_task_outlasts_a_restart) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data, stop_delay: 10s}\n"
                           "- stop: {job: a}\n"
                           "- wait: 5s\n"
                           "- restart: {node: n1, until: agent}\n"
                           "- expect: {job: a, state: stopping}\n"
                           "- expect: {job: a, state: stopped, within: 6s}\n");
}

Test(nodes, an_agent_has_its_own_release) {
  assert_passes(SWARM DATA "nodes: [{name: n1, version: 23.0.1}]\n"
                           "plugin: {stage: false}\n"
                           "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- expect: {job: a, state: pending}\n"
                           "- upgrade: {node: n1, to: 23.0.0}\n"
                           "- expect: {job: a, state: pending}\n"
                           "- upgrade: {node: n1}\n"
                           "- expect: {job: a, state: running}\n");
}

Test(nodes, a_node_is_marked_down_after_15_seconds) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- power_off: {node: n1, until: off}\n"
                           "- wait: 14s\n"
                           "- expect: {job: a, state: running}\n"
                           "- expect: {job: a, state: lost, within: 2s}\n"
                           "- power_on: {node: n1}\n"
                           "- expect: {job: a@2, sees: data}\n");
}

Test(nodes, a_drain_moves_tasks) {
  assert_passes(TWO_NODES SHARED_DATA "steps:\n"
                                      "- run: {job: a, volume: data, prefer: n1}\n"
                                      "- drain: {node: n1}\n"
                                      "- expect: {job: a@2, state: running}\n"
                                      "- expect: {volume: data, attached: [n2]}\n");
}

Test(nodes, teardown_waits_for_the_plugin) {
  assert_passes(TWO_NODES DATA "steps:\n"
                               "- run: {job: a, volume: data, node: n1}\n"
                               "- plugin: {node: n1, action: stop}\n"
                               "- stop: {job: a}\n"
                               "- wait: 1s\n"
                               "- expect: {volume: data, publish: {n1: pending-node-unpublish}}\n"
                               "- plugin: {node: n1, action: start}\n"
                               "- expect: {volume: data, attached: [], within: 2s}\n");
}

Test(nodes, a_new_leader_rebuilds_reservations) {
  assert_passes(SWARM "plugin: {attach: false}\n"
                      "volumes: [{id: data}, {id: twice, sharing: all}]\n"
                      "steps:\n"
                      "- run: {job: a, volume: data}\n"
                      "- run: {job: c, volumes: [twice, twice]}\n"
                      "- stop: {job: c}\n"
                      "- expect: {volume: twice, publish: {n1: published}}\n"
                      "- failover: {}\n"
                      "- expect: {volume: twice, publish: {n1: none}}\n"
                      "- run: {job: b, volume: data}\n"
                      "- expect: {job: b, state: pending}\n");
}

Test(nodes, a_create_teaches_a_new_leader_to_attach) {
  assert_passes(SWARM DATA "steps:\n"
                           "- failover: {}\n"
                           "- create: {id: other}\n"
                           "- run: {job: a, volume: data}\n"
                           "- expect: {volume: data, attached: [n1]}\n");
}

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

Test(nodes, a_partitioned_agent_hears_of_a_stop_only_once_it_is_healed) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- partition: {until: cut}\n"
                           "- stop: a\n"
                           "- write: {job: a, file: f, data: late}\n"
                           "- expect: {job: a, state: stopping}\n"
                           "- expect: {call: NodeUnpublishVolume, count: 0}\n"
                           "- heal\n"
                           "- expect: {job: a, state: stopped}\n"
                           "- expect: {volume: data, claims: [], attached: []}\n");
}

Test(nodes, a_partitioned_agent_reports_only_once_it_is_healed) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data, batch: true}\n"
                           "- partition: {until: cut}\n"
                           "- exit: a\n"
                           "- restart: n1\n"
                           "- failover\n"
                           "- expect: {job: a, state: running}\n"
                           "- create: {id: other}\n"
                           "- heal\n"
                           "- expect: {job: a, state: complete}\n"
                           "- expect: {volume: data, claims: [], attached: []}\n");
}

Test(nodes, the_task_of_a_partitioned_node_is_replaced_while_it_runs) {
  assert_passes(TWO_NODES SHARED_DATA "steps:\n"
                                      "- run: {job: a, volume: data, prefer: n1}\n"
                                      "- partition: n1\n"
                                      "- expect: {job: a@1, state: lost}\n"
                                      "- expect: {job: a@2, state: running, node: n2}\n"
                                      "- write: {job: a@1, file: f, data: old}\n"
                                      "- heal: {node: n1}\n"
                                      "- expect: {volume: data, attached: [n2]}\n");
}

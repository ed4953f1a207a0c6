#include "unit/systems/swarm/model/steps.h"

Test(publish, walks_through_each_status) {
  assert_passes(SWARM DATA
                "steps:\n"
                "- hold: {call: ControllerPublishVolume}\n"
                "- run: {job: a, volume: data}\n"
                "- expect: {volume: data, publish: {n1: pending-publish}, claims: [a]}\n"
                "- hold: {call: NodeStageVolume}\n"
                "- release: {call: ControllerPublishVolume}\n"
                "- expect: {volume: data, publish: {n1: published}}\n"
                "- expect: {job: a, state: pending}\n"
                "- release: {call: NodeStageVolume}\n"
                "- expect: {node: n1, mounts: {staged/data: data, published/data: data}}\n"
                "- hold: {call: NodeUnstageVolume}\n"
                "- hold: {call: ControllerUnpublishVolume}\n"
                "- stop: {job: a}\n"
                "- expect: {volume: data, publish: {n1: pending-node-unpublish}, claims: []}\n"
                "- release: {call: NodeUnstageVolume}\n"
                "- expect: {volume: data, publish: {n1: pending-unpublish}}\n"
                "- release: {call: ControllerUnpublishVolume}\n"
                "- expect: {volume: data, publish: {n1: none}, attached: []}\n");
}

Test(publish, a_failure_keeps_the_status) {
  assert_passes(SWARM DATA "steps:\n"
                           "- fail: {call: ControllerPublishVolume, times: always}\n"
                           "- run: {job: a, volume: data}\n"
                           "- wait: 10s\n"
                           "- expect: {volume: data, publish: {n1: pending-publish}}\n"
                           "- expect: {metric: manager_retries, min: 6}\n"
                           "- heal: {}\n"
                           "- expect: {job: a, state: running, within: 1m}\n"
                           "- fail: {call: ControllerUnpublishVolume, times: always}\n"
                           "- stop: {job: a}\n"
                           "- wait: 1s\n"
                           "- expect: {volume: data, publish: {n1: pending-unpublish}}\n");
}

Test(publish, tasks_on_a_node_share_one_publish) {
  assert_passes(TWO_NODES SHARED_DATA
                "steps:\n"
                "- run: {job: a, volume: data, count: 4}\n"
                "- run: {job: b, volume: data, node: n2}\n"
                "- expect: {call: NodePublishVolume, count: 2}\n"
                "- stop: {job: a}\n"
                "- expect: {volume: data, publish: {n1: none, n2: published}, claims: [b]}\n"
                "- expect: {job: b, sees: data}\n");
}

Test(publish, needs_no_controller) {
  assert_passes(SWARM DATA "plugin: {attach: false}\n"
                           "steps:\n"
                           "- run: {job: a, volume: data}\n"
                           "- expect: {volume: data, publish: {n1: published}}\n"
                           "- stop: {job: a}\n"
                           "- expect: {volume: data, publish: {n1: none}}\n"
                           "- expect: {call: ControllerPublishVolume, count: 0}\n");
}

Test(publish, requests_carry_the_volume) {
  assert_passes(SWARM "volumes: [{id: data, scope: multi, sharing: onewriter,\n"
                      "           context: {k: v}, secrets: {s: t}}]\n"
                      "steps:\n"
                      "- run: {job: a, volume: data, read_only: true}\n"
                      "- expect:\n"
                      "    call: NodePublishVolume\n"
                      "    staging_path: staged/data\n"
                      "    target_path: published/data\n"
                      "    request:\n"
                      "      readonly: false\n"
                      "      volume_context.k: v\n"
                      "      secrets.s: t\n"
                      "      publish_context.device: /dev/stagesim\n"
                      "      volume_capability.access_mode: multi-node-single-writer\n");
}

Test(publish, a_dead_node_leaves_it_stuck) {
  assert_passes(TWO_NODES SHARED_DATA
                "steps:\n"
                "- run: {job: a, volume: data, prefer: n2}\n"
                "- power_off: {node: n2}\n"
                "- expect: {job: a, state: running}\n"
                "- wait: 23h\n"
                "- expect: {volume: data, publish: {n2: published}}\n"
                "- wait: 2h\n"
                "- expect: {volume: data, publish: {n2: pending-node-unpublish}, claims: [a]}\n"
                "- power_on: {node: n2}\n"
                "- expect: {volume: data, attached: [n1]}\n");
}

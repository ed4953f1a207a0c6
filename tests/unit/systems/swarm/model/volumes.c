#include "unit/systems/swarm/model/steps.h"

Test(volumes, are_created_and_deleted_in_the_background) {
  assert_passes(SWARM
                "steps:\n"
                "- fail: {call: CreateVolume}\n"
                "- create: {id: data, name: shown, capacity: 2GiB, context: {tier: fast}}\n"
                "- run: {job: a, volume: data}\n"
                "- expect: {job: a, state: pending}\n"
                "- expect: {job: a, sees: data, within: 1s}\n"
                "- expect: {call: CreateVolume, request: {name: shown, parameters.tier: fast}}\n"
                "- delete: {volume: data, refused: true, message: still in use}\n"
                "- stop: {job: a}\n"
                "- fail: {call: DeleteVolume}\n"
                "- delete: {volume: data}\n"
                "- expect: {volume: data, availability: active, exists: true}\n"
                "- expect: {volume: data, availability: none, exists: false, within: 1s}\n"
                "- delete: {volume: data, refused: true, message: not found}\n");
}

Test(volumes, can_be_made_again) {
  assert_passes(SWARM DATA
                "steps:\n"
                "- create: {id: data, refused: true, message: already exists}\n"
                "- create: {id: other, name: data, refused: true, message: already exists}\n"
                "- delete: {volume: data}\n"
                "- create: {id: data}\n"
                "- run: {job: a, volume: data}\n"
                "- expect: {job: a, sees: data}\n");
}

Test(volumes, only_availability_can_change) {
  assert_passes(SWARM DATA
                "steps:\n"
                "- update: {volume: data, availability: pause}\n"
                "- expect: {volume: data, availability: pause}\n"
                "- update: {volume: data, sharing: all, refused: true, message: sharing}\n");
}

Test(volumes, a_pause_spares_users_and_fails_new_commits) {
  assert_passes(SWARM SHARED_DATA "steps:\n"
                                  "- run: {job: a, volume: data}\n"
                                  "- update: {volume: data, availability: pause}\n"
                                  "- run: {job: b, volume: data}\n"
                                  "- expect: {volume: data, claims: [a]}\n"
                                  "- expect: {metric: failed_commits, count: 1}\n"
                                  "- update: {volume: data, availability: active}\n"
                                  "- expect: {volume: data, claims: [a, b]}\n");
}

Test(volumes, a_drain_rejects_users_and_frees_the_volume) {
  assert_passes(SWARM DATA "steps:\n"
                           "- run: {job: a, volume: data, reschedule: true}\n"
                           "- update: {volume: data, availability: drain}\n"
                           "- expect: {job: a, state: failed}\n"
                           "- expect: {volume: data, claims: [], attached: []}\n"
                           "- update: {volume: data, availability: active}\n"
                           "- expect: {job: a, state: running}\n");
}

Test(volumes, a_group_serves_as_many_tasks_as_it_has_members) {
  assert_passes(SWARM "volumes: [{id: one, group: pool}, {id: two, group: pool}]\n"
                      "steps:\n"
                      "- run: {job: a, volume: \"group:pool\", count: 3}\n"
                      "- expect: {call: NodePublishVolume, count: 2}\n"
                      "- expect: {job: a.2, state: pending}\n"
                      "- create: {id: three, group: pool}\n"
                      "- expect: {job: a.2, sees: three}\n");
}

Test(volumes, topology_outweighs_a_wish) {
  assert_passes(SWARM "nodes: [{name: n1, topology: {zone: a}}, {name: n2, topology: {zone: b}}]\n"
                      "volumes: [{id: data, topology: [{zone: b}]}]\n"
                      "steps:\n"
                      "- run: {job: a, volume: data, prefer: n1}\n"
                      "- expect: {volume: data, attached: [n2]}\n");
}

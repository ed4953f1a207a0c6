/* Each kind of expectation, once true and once false. */
#include <criterion/criterion.h>

#include "support/run.h"

#define STAGING "staging/default/data/rw-file-system-single-node-writer"
#define TARGET "per-alloc/<a>/data/rw-file-system-single-node-writer"

/* Runs job a, then two expectations, of which only the second must fail. */
static void check(const char *holds, const char *fails) {
  g_autofree char *yaml = g_strdup_printf("versions: [1.11.3]\n"
                                          "nodes: [n1, n2]\n"
                                          "volumes:\n"
                                          "- {id: data, files: {f: text}, secrets: {key: s}}\n"
                                          "- {id: other}\n"
                                          "steps:\n"
                                          "- run: {job: a, volume: data, node: n1}\n"
                                          "- expect: {%s}\n"
                                          "- expect: {%s}\n",
                                          holds, fails);
  test_assert_breaks(yaml, "expect@3");
}

Test(expect, about_a_job) {
  check("job: a, state: running", "job: a, state: stopped");
  check("job: a, sees: data", "job: a, sees: other");
  check("job: a, file: f, data: text", "job: a, file: f, data: texts");
  check("job: a, file: g, errno: ENOENT", "job: a, file: f, errno: ENOENT");
}

Test(expect, about_a_node) {
  check("node: n2, mounts: {}", "node: n1, mounts: {}");
  check("node: n1, mounts: {" STAGING ": data, " TARGET ": data}",
        "node: n1, mounts: {" STAGING ": data, " TARGET ": other}");
  check("node: n1, mounts: {'<staging:data>': data, " TARGET ": data}",
        "node: n1, mounts: {" STAGING ": data}");
  check("node: n1, path: per-alloc/<a>, exists: true", "node: n1, path: staging, exists: false");
}

Test(expect, about_a_volume) {
  check("volume: data, claims: [a]", "volume: data, claims: []");
  check("volume: data, claims: {a: taken}", "volume: data, claims: {a: node-detached}");
  check("volume: other, claims: []", "volume: other, claims: [a]");
  check("volume: data, attached: [n1]", "volume: data, attached: [n1, n2]");
  check("volume: data, exists: true", "volume: data, exists: false");
}

Test(expect, about_calls) {
  check("call: NodeStageVolume", "call: NodeUnstageVolume");
  check("call: NodeStageVolume, count: 1", "call: NodeStageVolume, min: 2");
  check("call: NodeUnstageVolume, max: 0", "call: NodeStageVolume, max: 0");
  check("call: NodeStageVolume, job: a, node: n1", "call: NodeStageVolume, volume: other");
  check("call: NodeStageVolume, since: 1", "call: NodeStageVolume, since: 2");
  check("call: NodeStageVolume, code: OK, changed: true", "call: NodeStageVolume, changed: false");
  check("call: NodePublishVolume, target_path: " TARGET,
        "call: NodePublishVolume, staging_path: x");
  check("call: NodeStageVolume, request: {secrets: {key: s}}",
        "call: NodePublishVolume, request: {readonly: true}");
}

Test(expect, about_order) {
  check("order: [{call: ControllerPublishVolume}, {call: NodePublishVolume}]",
        "order: [{call: NodePublishVolume}, {call: NodeStageVolume}]");
  check("order: [{call: NodeStageVolume}]",
        "order: [{call: NodeStageVolume}, {call: NodeStageVolume}]");
}

Test(expect, about_a_metric) {
  check("metric: claim_batches, count: 0", "metric: claim_batches, min: 1");
}

Test(expect, within_lets_time_pass) {
  test_assert_breaks("volumes: [{id: data}]\n"
                     "steps:\n"
                     "- run: {job: a, volume: data, stop_delay: 10s}\n"
                     "- stop: {job: a}\n"
                     "- expect: {job: a, state: stopped, within: 5s}\n"
                     "- expect: {job: a, state: stopped, within: 6s}\n",
                     "expect@3");
}

Test(expect, about_a_volumes_calls_sees_those_since_it_last_looked) {
  test_assert_breaks("volumes: [data, other]\n"
                     "steps:\n"
                     "- expect: {call: NodeStageVolume, volume: data, count: 0}\n"
                     "- run: {job: a, volume: data}\n"
                     "- run: {job: b, volume: other}\n"
                     "- expect: {call: NodeStageVolume, volume: data, count: 1}\n"
                     "- stop: a\n"
                     "- expect: {order: [{call: NodeUnstageVolume, volume: data}]}\n"
                     "- expect: {order: [{call: NodeUnstageVolume, volume: other}]}\n",
                     "expect@7");
}

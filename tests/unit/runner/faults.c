/* Holds of several calls, breaks that an unstage cures, and volumes that the provider loses. */
#include <criterion/criterion.h>

#include "support/run.h"

#define SHARED "volume: data, access_mode: multi-node-multi-writer"
#define READ_ONLY "- break: {volume: data, errno: EROFS, ops: write, until: unstaged}\n"

static void check(const char *steps, const char *broken) {
  g_autofree char *yaml = g_strconcat(
      "versions: [1.11.3]\nnodes: [n1, n2]\nvolumes: [data, other]\nsteps:\n", steps, NULL);
  test_assert_breaks(yaml, broken);
}

Test(faults, a_hold_parks_as_many_calls_as_it_says) {
  const char *steps = "- run: {job: a, volume: data}\n"
                      "- run: {job: b, volume: other}\n"
                      "- expect: {job: b, state: pending}\n"
                      "- heal\n"
                      "- expect: {call: NodeStageVolume, count: 2}\n";
  g_autofree char *twice = g_strconcat("- hold: {call: NodeStageVolume, times: 2}\n", steps, NULL);
  g_autofree char *once = g_strconcat("- hold: NodeStageVolume\n", steps, NULL);
  check(twice, "");
  check(once, "expect@4");
}

Test(faults, a_hold_of_every_call_outlasts_a_release) {
  check("- hold: {call: NodeStageVolume, times: always}\n"
        "- release\n"
        "- run: {job: a, volume: data}\n"
        "- expect: {job: a, state: pending}\n"
        "- release\n"
        "- run: {job: b, volume: other}\n"
        "- expect: {job: a, state: running}\n"
        "- expect: {job: b, state: pending}\n",
        "");
}

Test(faults, a_break_until_unstaged_ends_with_the_last_mount_on_its_node) {
  check("- run: {job: a, node: n1, " SHARED "}\n"
        "- run: {job: b, node: n1, " SHARED "}\n" READ_ONLY "- run: {job: far, node: n2, " SHARED
        "}\n"
        "- write: {job: far, file: f, data: x}\n"
        "- stop: a\n"
        "- write: {job: b, file: f, errno: EROFS}\n"
        "- stop: b\n"
        "- run: {job: c, node: n1, " SHARED "}\n"
        "- write: {job: c, file: f, data: y}\n",
        "");
}

Test(faults, a_break_until_unstaged_needs_a_mount_and_can_be_healed) {
  check(READ_ONLY, "expect@1");
  check("- run: {job: a, volume: data}\n" READ_ONLY "- heal\n"
        "- write: {job: a, file: f, data: x}\n"
        "- stop: a\n",
        "");
}

Test(faults, a_lost_volume_is_gone_from_the_provider_and_not_from_the_system) {
  check("- run: {job: a, volume: data}\n"
        "- lose: data\n"
        "- expect: {volume: data, exists: false, claims: [a]}\n"
        "- lose: data\n",
        "expect@4");
}

Test(faults, a_refusal_is_required_only_on_its_releases) {
  check("- run: {job: a, volume: data, count: 2, refused: '>=1.2.7', message: only one}", "");
  check("- run: {job: a, volume: data, count: 2, refused: '<1.2.7'}", "expect@1");
  check("- deregister: {volume: data, refused: '<1.2.7'}", "");
  check("- deregister: {volume: data, refused: '>=1.2.7'}", "expect@1");
}

Test(faults, a_job_is_on_a_node_only_if_all_of_it_is) {
  check("- run: {job: a, count: 2, " SHARED "}\n"
        "- expect: {job: a.1, node: n2}\n"
        "- expect: {job: a, node: n1}\n",
        "expect@3");
}

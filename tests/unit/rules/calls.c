/* For each rule about calls: a case that keeps it, then the nearest case that breaks it. */
#include <criterion/criterion.h>

#include "plugin/faults.h"
#include "support/rig.h"
#include "world/node.h"

static void attach(Rig *rig, const char *volume) {
  rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n1, volume, NULL, NULL);
}

static void stage(Rig *rig, const char *volume, const char *path) {
  rig_call(rig, SIM_CALL_NODE_STAGE, rig->n1, volume, path, NULL);
}

static void unpublish(Rig *rig, const char *target) {
  rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, target);
}

static void unstage(Rig *rig, const char *path) {
  rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", path, NULL);
}

static void detach(Rig *rig) {
  rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL);
}

RigTest(rules, a_whole_lifecycle_in_order_breaks_nothing) {
  rig_mount(rig, "a", "s/a", "t/1");
  sim_alloc_exit_task(rig_start_task(rig, "t/1"));
  unpublish(rig, "t/1");
  unstage(rig, "s/a");
  detach(rig);
  rig_call(rig, SIM_CALL_DELETE_VOLUME, rig->n1, "a", NULL, NULL);
  rig_assert_broke(rig, "");
}

RigTest(rules, path_collision_at_the_path) {
  rig_mount(rig, "a", "s/a", "t/1");
  attach(rig, "b");
  stage(rig, "a", "s/a");
  rig_assert_broke(rig, "");
  stage(rig, "b", "s/a");
  rig_assert_broke(rig, "path-collision");
}

RigTest(rules, path_collision_inside_the_path) {
  rig_mount(rig, "a", "s/x/a", "t/1");
  rig_mount(rig, "b", "s/x-y", "t/2");
  rig_assert_broke(rig, "");
  stage(rig, "b", "s/x");
  rig_assert_broke(rig, "path-collision double-staging");
}

RigTest(rules, path_collision_inside_another_mount) {
  rig_mount(rig, "a", "s/a", "t/1");
  attach(rig, "b");
  stage(rig, "b", "s/a/b");
  rig_assert_broke(rig, "path-collision");
}

RigTest(rules, path_collision_at_the_target) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_mount(rig, "b", "s/b", "t/1");
  rig_assert_broke(rig, "path-collision");
}

RigTestWith(rules, an_order_rule_is_checked_again_when_the_call_takes_effect, "",
            "- hold: {call: ControllerUnpublishVolume}") {
  attach(rig, "a");
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  rig_call_aside(rig, SIM_CALL_CONTROLLER_UNPUBLISH, "a", NULL, NULL);
  rig_mount(rig, "a", "s/a", "t/1");
  rig_start_task(rig, "t/1");
  rig_assert_broke(rig, "");
  sim_plugin_release(rig->plugin, &rig_step(rig, 0)->select);
  rig_settle(rig);
  rig_assert_broke(rig, "detach-while-mounted");
  cr_assert_str_eq(sim_rules_violations(rig->rules).items[0].harm, "job web now gets EIO");
}

RigTest(rules, publish_unstaged) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_NODE_PUBLISH, rig->n1, "a", "s", "t/2");
  rig_assert_broke(rig, "publish-unstaged");
}

RigTest(rules, mount_unattached) {
  attach(rig, "a");
  stage(rig, "a", "s/a");
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_NODE_STAGE, rig->n2, "a", "s/a", NULL);
  rig_assert_broke(rig, "mount-unattached");
}

RigTestWith(rules, those_about_calls_that_are_not_offered_do_not_apply,
            "plugin: {stage: false, attach: false}", "") {
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_PUBLISH, rig->n1, "a", "s/a", "t/1"), SIM_CODE_OK);
  detach(rig);
  rig_assert_broke(rig, "");
}

RigTest(rules, unstage_while_published) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "b", "s/b", NULL);
  rig_assert_broke(rig, "");
  unstage(rig, "s/a");
  rig_assert_broke(rig, "unstage-while-published");
}

RigTest(rules, unpublish_while_running) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_start_task(rig, "t/1");
  unpublish(rig, "t/2");
  rig_assert_broke(rig, "");
  unpublish(rig, "t/1");
  rig_assert_broke(rig, "unpublish-while-running");
}

RigTest(rules, detach_while_mounted_unless_the_node_is_down) {
  rig_mount(rig, "a", "s/a", "t/1");
  detach(rig);
  rig_assert_broke(rig, "detach-while-mounted");
  attach(rig, "a");
  sim_node_power_off(rig->n1);
  SimRequest request = rig_request(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL);
  cr_assert_eq(sim_plugin_call(rig->plugin, rig->n2, &request, SIM_FOREVER).code, SIM_CODE_OK);
  rig_assert_broke(rig, "");
}

RigTestWith(rules, a_call_breaks_an_order_rule_whatever_the_answer, "",
            "- fail: {call: ControllerUnpublishVolume}") {
  rig_mount(rig, "a", "s/a", "t/1");
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  detach(rig);
  rig_assert_broke(rig, "detach-while-mounted");
}

RigTest(rules, delete_in_use) {
  attach(rig, "a");
  rig_call(rig, SIM_CALL_DELETE_VOLUME, rig->n1, "b", NULL, NULL);
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_DELETE_VOLUME, rig->n1, "a", NULL, NULL);
  rig_assert_broke(rig, "delete-in-use");
}

RigTest(rules, access_mode) {
  SIM_EACH (node, rig->world->nodes) {
    SimRequest request = rig_request(rig, SIM_CALL_CONTROLLER_PUBLISH, node, "b", NULL, NULL);
    request.capability.access_mode = SIM_ACCESS_MULTI_NODE_MULTI_WRITER;
    sim_plugin_call(rig->plugin, node, &request, SIM_FOREVER);
  }
  attach(rig, "a");
  attach(rig, "a");
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n2, "a", NULL, NULL);
  rig_assert_broke(rig, "access-mode");
}

RigTestWith(rules, overlapping_calls, "", "- hold: {call: NodeStageVolume}") {
  attach(rig, "a");
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  rig_call_aside(rig, SIM_CALL_NODE_STAGE, "a", "s/a", NULL);
  rig_mount(rig, "b", "s/b", "t/2");
  rig_assert_broke(rig, "");
  stage(rig, "a", "s/a");
  rig_assert_broke(rig, "overlapping-calls");
}

RigTest(rules, wrong_path) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_call(rig, SIM_CALL_NODE_EXPAND, rig->n1, "a", "s/a", "t/1");
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_NODE_EXPAND, rig->n1, "a", "s/old", "t/1");
  rig_assert_broke(rig, "wrong-path");
  unstage(rig, "s/old");
  rig_assert_broke(rig, "wrong-path");
}

RigTestWith(rules, retry_storm, "", "- fail: {call: ControllerPublishVolume, times: always}") {
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  for (int i = 0; i < 100; i++) {
    attach(rig, "b");
    cr_assert(sim_sleep(rig->sched, 55 * SIM_MILLISECOND));
  }
  for (int i = 0; i < 20; i++)
    attach(rig, "a");
  rig_assert_broke(rig, "");
  attach(rig, "a");
  rig_assert_broke(rig, "retry-storm");
}

RigTest(rules, double_staging) {
  rig_mount(rig, "a", "s/a", "t/1");
  stage(rig, "a", "s/a");
  rig_assert_broke(rig, "");
  stage(rig, "a", "s/again");
  rig_assert_broke(rig, "double-staging");
  cr_assert_eq(sim_rules_violations(rig->rules).len, 1);
}

RigTest(rules, duplicate_detach_warns) {
  attach(rig, "a");
  detach(rig);
  rig_assert_broke(rig, "");
  detach(rig);
  rig_assert_broke(rig, "duplicate-detach");
}

RigTestWith(rules, a_waiver_covers_only_its_volume, "allow: [{rule: mount-unattached, volume: a}]",
            "") {
  stage(rig, "a", "s/a");
  rig_assert_broke(rig, "");
  stage(rig, "b", "s/b");
  rig_assert_broke(rig, "mount-unattached");
}

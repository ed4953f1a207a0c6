/* The plugin's side of the CSI specification: what a strict one answers, and what a lenient one
 * does instead. */
#include <criterion/criterion.h>
#include <errno.h>

#include "plugin/faults.h"
#include "plugin/simulated/simulated.h"
#include "support/rig.h"
#include "world/node.h"
#include "world/volume.h"

/* Declares a test that runs on both kinds of plugin. */
#define BothTest(name, steps)                                                                      \
  static void name##_body(Rig *rig);                                                               \
  Test(strict, name) {                                                                             \
    rig_run(name##_body, "plugin: {strict: true}", steps);                                         \
  }                                                                                                \
  Test(lenient, name) {                                                                            \
    rig_run(name##_body, "", steps);                                                               \
  }                                                                                                \
  static void name##_body(Rig *rig)

static gboolean is_strict(const Rig *rig) {
  return rig->world->plugin.strict;
}

static SimCode if_strict(const Rig *rig, SimCode code) {
  return is_strict(rig) ? code : SIM_CODE_OK;
}

static SimRequest request_for(Rig *rig, SimCall call, const char *staging, const char *target) {
  return rig_request(rig, call, rig->n1, "a", staging, target);
}

static SimResponse ask(Rig *rig, SimRequest request) {
  return sim_plugin_call(rig->plugin, rig->n1, &request, SIM_FOREVER);
}

static SimRequest creation(Rig *rig, const char *name) {
  SimRequest request = rig_request(rig, SIM_CALL_CREATE_VOLUME, rig->n1, NULL, NULL, NULL);
  request.name = name;
  return request;
}

static void mount_volume(Rig *rig, const char *volume, const char *staging, const char *target) {
  cr_assert_eq(sim_root_mkdir_all(rig->n1->root, staging, 0700), 0);
  rig_mount(rig, volume, staging, target);
}

BothTest(teardown_of_an_unknown_volume, "") {
  SimCode code = if_strict(rig, SIM_CODE_NOT_FOUND);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "none", "s", NULL), code);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "none", NULL, "t"), code);
}

BothTest(create_again_with_other_arguments, "") {
  SimRequest request = creation(rig, "new");
  cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
  cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
  request.parameters = (SimMap){&(SimPair){"tier", "fast"}, 1};
  cr_assert_eq(ask(rig, request).code, if_strict(rig, SIM_CODE_ALREADY_EXISTS));
  request = creation(rig, "new");
  request.capability.attachment_mode = SIM_ATTACH_BLOCK_DEVICE;
  cr_assert_eq(ask(rig, request).code, if_strict(rig, SIM_CODE_ALREADY_EXISTS));
}

BothTest(a_volume_larger_than_the_pool, "") {
  SimRequest requests[] = {creation(rig, "new"),
                           request_for(rig, SIM_CALL_CONTROLLER_EXPAND, NULL, NULL)};
  for (gsize i = 0; i < G_N_ELEMENTS(requests); i++) {
    requests[i].required_bytes = SIM_PLUGIN_POOL_BYTES + 1;
    cr_assert_eq(ask(rig, requests[i]).code, if_strict(rig, SIM_CODE_OUT_OF_RANGE));
  }
}

BothTest(a_long_name_gets_an_id_within_the_limit, "") {
  g_autofree char *name = g_strnfill(200, 'x');
  const char *id = ask(rig, creation(rig, name)).volume_id;
  cr_assert_leq(strlen(id), 128);
  cr_assert_str_eq(ask(rig, creation(rig, name)).volume_id, id);
  name[199] = 'y';
  cr_assert_str_neq(ask(rig, creation(rig, name)).volume_id, id);
}

BothTest(attach_stage_or_publish_again_in_another_way, "") {
  mount_volume(rig, "a", "s", "t");
  const SimRequest repeats[] = {request_for(rig, SIM_CALL_CONTROLLER_PUBLISH, NULL, NULL),
                                request_for(rig, SIM_CALL_NODE_STAGE, "s", NULL),
                                request_for(rig, SIM_CALL_NODE_PUBLISH, "s", "t")};
  for (gsize i = 0; i < G_N_ELEMENTS(repeats); i++) {
    SimRequest request = repeats[i];
    cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
    request.capability.fs_type = "xfs";
    cr_assert_eq(ask(rig, request).code, if_strict(rig, SIM_CODE_ALREADY_EXISTS));
    request = repeats[i];
    request.readonly = TRUE;
    if (request.call != SIM_CALL_NODE_STAGE)
      cr_assert_eq(ask(rig, request).code, if_strict(rig, SIM_CODE_ALREADY_EXISTS));
  }
}

BothTest(a_second_target, "") {
  mount_volume(rig, "a", "s", "t1");
  SimRequest request = request_for(rig, SIM_CALL_NODE_PUBLISH, "s", "t2");
  cr_assert_eq(ask(rig, request).code, if_strict(rig, SIM_CODE_FAILED_PRECONDITION));
  request.capability.access_mode = SIM_ACCESS_MULTI_NODE_MULTI_WRITER;
  cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
}

BothTest(controller_calls_that_overlap, "- hold: ControllerPublishVolume") {
  SimCallFault *hold = sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  const int *held = rig_call_aside(rig, SIM_CALL_CONTROLLER_PUBLISH, "a", NULL, NULL);
  for (int i = 0; i < 2; i++)
    cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL),
                 if_strict(rig, SIM_CODE_ABORTED));
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n2, "a", NULL, NULL), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "b", NULL, NULL), 0);
  sim_plugin_disarm(rig->plugin, hold);
  rig_settle(rig);
  cr_assert_eq(*held, SIM_CODE_OK);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL), 0);
}

BothTest(publish_on_the_target_of_another_volume, "") {
  mount_volume(rig, "a", "s/a", "t1");
  mount_volume(rig, "b", "s/b", "t2");
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_PUBLISH, rig->n1, "b", "s/b", "t1"),
               if_strict(rig, SIM_CODE_ALREADY_EXISTS));
}

BothTest(teardown_at_the_paths_of_another_volume, "") {
  mount_volume(rig, "a", "s", "t");
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "b", NULL, "t"), SIM_CODE_OK);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "b", "s", NULL), SIM_CODE_OK);
  cr_assert_eq(g_tree_nnodes(rig->n1->mounts), is_strict(rig) ? 2 : 0);
}

BothTest(unstage_from_beneath_another_volume, "") {
  mount_volume(rig, "a", "s", "t1");
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, "t1"), SIM_CODE_OK);
  mount_volume(rig, "b", "s", "t2");
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", "s", NULL),
               if_strict(rig, SIM_CODE_FAILED_PRECONDITION));
}

BothTest(unpublish_removes_only_what_the_plugin_made, "") {
  SimRoot *root = rig->n1->root;
  cr_assert_eq(sim_root_touch(root, "file"), 0);
  cr_assert_eq(sim_root_mkdir(root, "dir", 0700), 0);
  mount_volume(rig, "a", "s/a", "t");
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, "t"), 0);
  mount_volume(rig, "b", "s/b", "replaced");
  cr_assert_eq(sim_node_unmount(rig->n1, "replaced", FALSE), 0);
  cr_assert_eq(sim_root_remove(root, "replaced"), 0);
  cr_assert_eq(sim_root_write(root, "replaced", "precious", TRUE), 0);
  const char *const paths[] = {"file", "dir", "replaced"};
  for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
    cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, paths[i]), 0);
    cr_assert_eq(sim_root_stat(root, paths[i], NULL), 0, "%s is gone", paths[i]);
  }

  const char *const devices[] = {"file", "own"};
  for (gsize i = 0; i < G_N_ELEMENTS(devices); i++) {
    SimRequest request = request_for(rig, SIM_CALL_NODE_PUBLISH, "s/a", devices[i]);
    request.capability.attachment_mode = SIM_ATTACH_BLOCK_DEVICE;
    cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
    cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, devices[i]), 0);
  }
  cr_assert_eq(sim_root_stat(root, "file", NULL), 0);
  cr_assert_eq(sim_root_stat(root, "own", NULL), ENOENT);
}

/* Mounts volume a, tries a write, and takes it all down again. */
static int write_under(Rig *rig, SimCapability capability, gboolean attach_read_only) {
  cr_assert_eq(sim_root_mkdir_all(rig->n1->root, "s", 0700), 0);
  SimRequest requests[] = {request_for(rig, SIM_CALL_CONTROLLER_PUBLISH, NULL, NULL),
                           request_for(rig, SIM_CALL_NODE_STAGE, "s", NULL),
                           request_for(rig, SIM_CALL_NODE_PUBLISH, "s", "t")};
  requests[0].readonly = attach_read_only;
  for (gsize i = 0; i < G_N_ELEMENTS(requests); i++) {
    requests[i].capability = capability;
    cr_assert_eq(ask(rig, requests[i]).code, SIM_CODE_OK);
  }
  gboolean block = capability.attachment_mode == SIM_ATTACH_BLOCK_DEVICE;
  int errnum = sim_root_write(rig->n1->root, block ? "t" : "t/f", "x", TRUE);
  cr_assert_eq(sim_node_mount_at(rig->n1, "t")->read_only, errnum == EROFS);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, "t"), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", "s", NULL), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL), 0);
  return errnum;
}

BothTest(each_way_to_ask_for_read_only_gives_erofs, "") {
  const struct {
    SimAccessMode mode;
    const char *flag;
    gboolean attach_read_only;
    int errnum;
  } cases[] = {
      {SIM_ACCESS_SINGLE_NODE_READER_ONLY, "noatime", FALSE, EROFS},
      {SIM_ACCESS_MULTI_NODE_READER_ONLY, "noatime", FALSE, EROFS},
      {SIM_ACCESS_SINGLE_NODE_WRITER, "noatime", TRUE, EROFS},
      {SIM_ACCESS_SINGLE_NODE_WRITER, "ro", FALSE, EROFS},
      {SIM_ACCESS_SINGLE_NODE_WRITER, "noatime,ro", FALSE, EROFS},
      {SIM_ACCESS_SINGLE_NODE_WRITER, "ro,rw", FALSE, 0},
      {SIM_ACCESS_SINGLE_NODE_WRITER, "errors=remount-ro", FALSE, 0},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *flag = cases[i].flag;
    SimCapability capability = {cases[i].mode, SIM_ATTACH_BLOCK_DEVICE, NULL, {&flag, 1}};
    cr_assert_eq(write_under(rig, capability, cases[i].attach_read_only), cases[i].errnum);
    capability.attachment_mode = SIM_ATTACH_FILE_SYSTEM;
    cr_assert_eq(write_under(rig, capability, cases[i].attach_read_only), cases[i].errnum);
  }
}

BothTest(a_volume_has_more_room_only_once_the_node_has_expanded_it, "") {
  SimRequest request = creation(rig, "small");
  request.required_bytes = 4;
  cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
  mount_volume(rig, "small", "s", "t");
  SimRequest on_node = rig_request(rig, SIM_CALL_NODE_EXPAND, rig->n1, "small", "s", "t");
  request = rig_request(rig, SIM_CALL_CONTROLLER_EXPAND, rig->n1, "small", NULL, NULL);
  on_node.required_bytes = request.required_bytes = 8;

  cr_assert_eq(ask(rig, on_node).code, if_strict(rig, SIM_CODE_OUT_OF_RANGE));
  cr_assert_eq(ask(rig, request).capacity, 8);
  cr_assert_eq(sim_root_write(rig->n1->root, "t/f", "12345678", TRUE), ENOSPC);
  cr_assert_eq(ask(rig, on_node).capacity, 8);
  cr_assert_eq(sim_root_write(rig->n1->root, "t/f", "12345678", TRUE), 0);
}

BothTest(a_detach_that_names_no_node_leaves_every_node, "") {
  SIM_EACH (node, rig->world->nodes) {
    SimRequest request = rig_request(rig, SIM_CALL_CONTROLLER_PUBLISH, node, "a", NULL, NULL);
    request.capability.access_mode = SIM_ACCESS_MULTI_NODE_MULTI_WRITER;
    SimMap context = ask(rig, request).context;
    cr_assert_str_eq(sim_map_get(context, "node"), node->name);
    cr_assert_str_eq(sim_map_get(context, "volume"), "a");
  }
  const SimBacking *backing = sim_world_find_backing(rig->world, "a");
  cr_assert_eq(backing->attached.length, 2);
  SimRequest request = {SIM_CALL_CONTROLLER_UNPUBLISH, .volume_id = "a"};
  cr_assert_eq(ask(rig, request).code, SIM_CODE_OK);
  cr_assert_eq(backing->attached.length, 0);
}

BothTest(a_node_takes_any_number_of_volumes_and_long_paths, "") {
  for (int i = 0; i < 300; i++) {
    g_autofree char *name = g_strdup_printf("%0128d", i);
    g_autofree char *staging = g_strconcat("s/", name, NULL);
    cr_assert_eq(ask(rig, creation(rig, name)).code, SIM_CODE_OK);
    mount_volume(rig, name, staging, name);
  }
}

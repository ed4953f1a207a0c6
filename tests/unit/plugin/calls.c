#include <criterion/criterion.h>
#include <errno.h>

#include "support/rig.h"
#include "world/node.h"
#include "world/volume.h"

static guint64 count_changes(const Rig *rig) {
  guint64 changes = 0;
  for (guint i = 0; i < rig->world->log.events->len; i++)
    changes += ((const SimEvent *)rig->world->log.events->pdata[i])->changed;
  return changes;
}

static SimResponse create(Rig *rig, const char *name, guint64 bytes) {
  SimRequest request = rig_request(rig, SIM_CALL_CREATE_VOLUME, rig->n1, NULL, NULL, NULL);
  request.name = name;
  request.required_bytes = bytes;
  return sim_plugin_call(rig->plugin, rig->n1, &request, SIM_FOREVER);
}

RigTest(plugin, each_call_is_a_no_op_the_second_time) {
  for (int i = 0; i < 2; i++)
    rig_mount(rig, "a", "s/a", "t/1");
  cr_assert_eq(count_changes(rig), 3);
  for (int i = 0; i < 2; i++) {
    cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, "t/1"), 0);
    cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", "s/a", NULL), 0);
    cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL), 0);
    cr_assert_eq(rig_call(rig, SIM_CALL_DELETE_VOLUME, rig->n1, "a", NULL, NULL), 0);
  }
  cr_assert_eq(count_changes(rig), 7);
  cr_assert_eq(sim_root_stat(rig->n1->root, "t/1", NULL), ENOENT);
}

RigTest(plugin, publish_binds_whatever_is_at_the_staging_path) {
  rig_mount(rig, "a", "s/a", "t/1");
  cr_assert_eq(sim_root_write(rig->n1->root, "t/1/owner", "a", TRUE), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_PUBLISH, rig->n1, "b", "s/a", "t/2"), SIM_CODE_OK);
  g_autofree char *owner = NULL;
  cr_assert_eq(sim_root_read(rig->n1->root, "t/2/owner", &owner), 0);
  cr_assert_str_eq(owner, "a");
}

RigTest(plugin, a_read_only_block_target_is_a_file_that_refuses_writes) {
  rig_mount(rig, "a", "s/a", "t/1");
  SimRequest request = rig_request(rig, SIM_CALL_NODE_PUBLISH, rig->n1, "a", "s/a", "t/2");
  request.capability.attachment_mode = SIM_ATTACH_BLOCK_DEVICE;
  request.readonly = TRUE;
  cr_assert_eq(sim_plugin_call(rig->plugin, rig->n1, &request, SIM_FOREVER).code, SIM_CODE_OK);
  SimFileType type = SIM_FILE_OTHER;
  cr_assert_eq(sim_root_stat(rig->n1->root, "t/2", &type), 0);
  cr_assert_eq(type, SIM_FILE_REGULAR);
  cr_assert_eq(sim_root_write(rig->n1->root, "t/2", "x", TRUE), EROFS);
}

RigTest(plugin, create_is_idempotent_by_name) {
  cr_assert_str_eq(create(rig, "new", SIM_GIB).volume_id, "new");
  cr_assert_str_eq(create(rig, "new", SIM_MIB).volume_id, "new");
  cr_assert_eq(count_changes(rig), 1);
  cr_assert_eq(create(rig, "new", 2 * SIM_GIB).code, SIM_CODE_ALREADY_EXISTS);
}

RigTest(plugin, bad_arguments_get_the_codes_of_the_specification) {
  SimNode *node = rig->n1;
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, node, NULL, "s", NULL),
               SIM_CODE_INVALID_ARGUMENT);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, node, "a", NULL, NULL),
               SIM_CODE_INVALID_ARGUMENT);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, node, "none", "s", NULL), SIM_CODE_NOT_FOUND);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, node, "a", "../etc", NULL),
               SIM_CODE_INVALID_ARGUMENT);
  cr_assert_eq(rig_call(rig, SIM_CALL_DELETE_VOLUME, node, "none", NULL, NULL), SIM_CODE_OK);
  cr_assert_eq(count_changes(rig), 0);
}

RigTestWith(plugin, a_strict_one_refuses_calls_out_of_order, "plugin: {strict: true}", "") {
  SimNode *node = rig->n1;
  const SimCode refused = SIM_CODE_FAILED_PRECONDITION;
  cr_assert_eq(sim_root_mkdir(node->root, "s", 0700), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, node, "a", "s", NULL), refused);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, node, "a", NULL, NULL), SIM_CODE_OK);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_PUBLISH, node, "a", "s", "t"), refused);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, node, "a", "missing", NULL), refused);
  rig_mount(rig, "a", "s", "t");
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_PUBLISH, node, "a", "s", "missing/t"), refused);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n2, "a", NULL, NULL), refused);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_UNSTAGE, node, "a", "s", NULL), refused);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, node, "a", NULL, NULL), refused);
  cr_assert_eq(rig_call(rig, SIM_CALL_DELETE_VOLUME, node, "a", NULL, NULL), refused);
  cr_assert_eq(count_changes(rig), 3);
}

RigTest(plugin, a_detach_marks_the_mounts_and_loses_what_was_not_synced) {
  rig_mount(rig, "a", "s", "t/1");
  cr_assert_eq(sim_root_write(rig->n1->root, "t/1/f", "x", FALSE), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL), 0);
  SimMount *target = sim_node_mount_at(rig->n1, "t/1");
  cr_assert(target->detached);
  cr_assert(sim_backing_on_node(target->backing, rig->n1)->lost_writes);

  rig_mount(rig, "a", "s", "t/2");
  cr_assert(sim_node_mount_at(rig->n1, "t/2")->detached);
  cr_assert_eq(sim_root_write(rig->n1->root, "t/2/f", "x", TRUE), EIO);
  rig_mount(rig, "a", "fresh", "t/3");
  cr_assert_not(sim_node_mount_at(rig->n1, "t/3")->detached);
  cr_assert_eq(sim_root_stat(rig->n1->root, "t/3/f", NULL), ENOENT);
}

static gboolean outlives_power_loss(Rig *rig, gboolean unstage) {
  rig_mount(rig, "a", "s", "t");
  cr_assert_eq(sim_root_write(rig->n1->root, "t/f", "x", FALSE), 0);
  cr_assert_eq(sim_node_unmount(rig->n1, "t", FALSE), 0);
  if (unstage)
    cr_assert_eq(sim_node_unmount(rig->n1, "s", FALSE), 0);
  sim_node_power_off(rig->n1);
  sim_node_power_on(rig->n1);
  g_autofree char *data = NULL;
  return sim_contents_read(sim_world_find_backing(rig->world, "a")->contents, "f", &data) == 0;
}

RigTest(plugin, only_the_last_unmount_on_a_node_flushes) {
  cr_assert_not(outlives_power_loss(rig, FALSE));
  cr_assert(outlives_power_loss(rig, TRUE));
}

/* Files and mounts. Each test runs on both disks. */
#include "rig.h"

DISK_TEST(root, stages_publishes_and_stacks) {
  SimRoot *root = rig->roots[0];
  assert_ok(sim_contents_write(rig->volumes[0], "dir/name", "first"));
  assert_ok(sim_contents_write(rig->volumes[1], "dir/name", "second"));
  rig_stage(rig, 0, 0, "staging/a b");
  assert_ok(sim_root_mkdir(root, "target", 0700));
  assert_ok(sim_root_bind(root, "staging/a b", "target", TRUE));
  rig_stage(rig, 0, 1, "staging/a b");
  assert_text(rig_mounts(rig), "0:staging/a b=0 0:staging/a b=1 0:target=0");
  assert_text(rig_read(root, "staging/a b/dir/name"), "second");
  assert_text(rig_read(root, "target/dir/name"), "first");
  assert_errno(sim_root_write(root, "target/new", "", TRUE), EROFS);
  assert_errno(sim_root_remove(root, "target"), EBUSY);

  assert_ok(sim_root_unmount(root, "staging/a b/", FALSE));
  assert_text(rig_read(root, "staging/a b/dir/name"), "first");
  assert_ok(sim_root_unmount(root, "staging/a b", FALSE));
  assert_errno(sim_root_unmount(root, "staging/a b", FALSE), EINVAL);
  assert_text(rig_mounts(rig), "0:target=0");
}

DISK_TEST(root, binds_a_file_on_a_file) {
  SimRoot *root = rig->roots[0];
  assert_ok(sim_contents_write(rig->volumes[0], "device", "blocks"));
  assert_ok(sim_root_touch(root, "file"));
  assert_ok(sim_root_mkdir(root, "dir", 0700));
  assert_errno(sim_root_mount(root, rig->volumes[0], "device", "dir", FALSE), ENOTDIR);
  assert_errno(sim_root_mount(root, rig->volumes[0], NULL, "file", FALSE), ENOTDIR);
  assert_ok(sim_root_mount(root, rig->volumes[0], "device", "file", FALSE));
  assert_ok(sim_root_write(root, "file", "changed", TRUE));
  g_autofree char *stored = NULL;
  assert_ok(sim_contents_read(rig->volumes[0], "device", &stored));
  g_assert_cmpstr(stored, ==, "changed");

  assert_ok(sim_contents_clear(rig->volumes[0]));
  assert_errno(sim_contents_read(rig->volumes[0], "device", &stored), ENOENT);
  assert_text(rig_read(root, "file"), "changed");
  assert_text(rig_mounts(rig), "0:file=0");
  assert_ok(sim_root_unmount(root, "file", FALSE));
  assert_text(rig_read(root, "file"), "");
}

DISK_TEST(root, nothing_can_be_made_in_a_directory_that_the_backend_removed) {
  SimRoot *root = rig->roots[0];
  assert_ok(sim_contents_write(rig->volumes[0], "dir/file", ""));
  assert_ok(sim_root_mkdir(root, "v", 0700));
  assert_ok(sim_root_mount(root, rig->volumes[0], "dir", "v", TRUE));
  assert_errno(sim_root_mkdir(root, "v/new", 0700), EROFS);
  assert_ok(sim_contents_clear(rig->volumes[0]));
  assert_errno(sim_root_mkdir(root, "v/new", 0700), ENOENT);
  assert_errno(sim_root_touch(root, "v/file"), ENOENT);
  assert_errno(sim_root_mount(root, rig->volumes[1], NULL, "v", FALSE), ENOENT);
  assert_ok(sim_root_unmount(root, "v", FALSE));
}

DISK_TEST(root, a_pin_or_an_inner_mount_keeps_a_mount_busy) {
  SimRoot *root = rig->roots[0];
  guint pin = 0;
  rig_stage(rig, 0, 0, "outer");
  assert_ok(sim_root_pin(root, "outer", &pin));
  assert_errno(sim_root_unmount(root, "outer", FALSE), EBUSY);
  sim_root_unpin(root, pin);
  rig_stage(rig, 0, 1, "outer/inner");
  assert_errno(sim_root_unmount(root, "outer", FALSE), EBUSY);
  assert_ok(sim_root_pin(root, "outer/inner", &pin));
  assert_ok(sim_root_unmount(root, "outer", TRUE));
  assert_text(rig_mounts(rig), "");
}

DISK_TEST(root, remove_all_descends_into_mounts) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 0, 0, "top/mount");
  assert_ok(sim_root_write(root, "top/mount/file", "data", TRUE));
  assert_ok(sim_root_mkdir_all(root, "top/z/deep", 0700));
  assert_errno(sim_root_remove_all(root, "top"), EBUSY);
  assert_text(rig_read(root, "top/mount/file"), "ENOENT");
  assert_errno(sim_root_stat(root, "top/z", NULL), ENOENT);
  assert_ok(sim_root_unmount(root, "top/mount", FALSE));
  assert_ok(sim_root_remove_all(root, "top"));
  assert_errno(sim_root_stat(root, "top", NULL), ENOENT);
  assert_ok(sim_root_remove_all(root, "top"));
}

DISK_TEST(root, no_path_or_symlink_leads_out) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 1, 1, "mount");
  assert_ok(sim_root_write(rig->roots[1], "secret", "theirs", TRUE));
  assert_ok(sim_root_symlink(root, "../n2", "relative"));
  assert_ok(sim_root_symlink(root, "/etc", "absolute"));
  assert_text(rig_read(root, "../n2/secret"), "ENOENT");
  assert_text(rig_read(root, "relative/secret"), "ENOENT");
  assert_text(rig_read(root, "absolute/passwd"), "ENOENT");
  assert_errno(sim_root_unmount(root, "relative/mount", TRUE), ENOENT);
  assert_errno(sim_root_unmount(root, "..", TRUE), EINVAL);
  assert_errno(sim_root_bind(root, "absolute", "", FALSE), ENOENT);
  assert_errno(sim_root_mount(root, rig->volumes[0], NULL, "..", FALSE), EINVAL);

  assert_ok(sim_root_mkdir_all(root, "../../n2", 0700));
  assert_ok(sim_root_write(root, "relative/secret", "ours", TRUE));
  assert_text(rig_read(root, "n2/secret"), "ours");
  assert_text(rig_read(rig->roots[1], "secret"), "theirs");
  assert_errno(sim_contents_write(rig->volumes[0], "../file", ""), EINVAL);
  assert_text(rig_mounts(rig), "1:mount=1");
}

DISK_TEST(root, refuses_what_is_too_long) {
  g_autofree char *name = g_strnfill(NAME_MAX + 1, 'x');
  g_autofree char *path = g_strnfill(PATH_MAX, 'x');
  assert_errno(sim_root_mkdir_all(rig->roots[0], name, 0700), ENAMETOOLONG);
  assert_errno(sim_root_mkdir_all(rig->roots[0], path, 0700), ENAMETOOLONG);
  assert_errno(sim_root_touch(rig->roots[0], path + PATH_MAX / 2), ENAMETOOLONG);
  assert_ok(sim_root_mkdir_all(rig->roots[0], name + 1, 0700));
  g_assert_null(sim_disk_add_root(rig->disk, "a/b", NULL));
}

DISK_TEST(root, fills_up) {
  SimRoot *root = rig->roots[0];
  g_autofree char *quarter = g_strnfill(SIM_DISK_MAX_BYTES / 4 - 1, 'x');
  g_autofree char *stored = NULL;
  assert_ok(sim_contents_write(rig->volumes[0], "file", quarter));
  assert_ok(sim_contents_read(rig->volumes[0], "file", &stored));
  g_assert_true(strcmp(stored, quarter) == 0);
  for (const char *name = "bcd"; *name != '\0'; name++)
    assert_ok(sim_root_write(root, name, quarter, TRUE));
  assert_errno(sim_root_write(root, "more", "12345", TRUE), ENOSPC);
  assert_errno(sim_contents_write(rig->volumes[0], "more", "12345"), ENOSPC);
  assert_ok(sim_root_remove(root, "d"));
  assert_ok(sim_root_write(root, "more", "12345", TRUE));
}

DISK_TEST(root, a_power_loss_takes_one_nodes_mounts_and_unsynced_writes) {
  SimRoot *root = rig->roots[0];
  guint pin = 0;
  rig_stage(rig, 0, 1, "v/hidden");
  rig_stage(rig, 0, 0, "v");
  rig_stage(rig, 1, 0, "v");
  assert_ok(sim_root_pin(root, "v", &pin));
  assert_ok(sim_root_write(root, "v/changed", "old", TRUE));
  assert_ok(sim_root_write(root, "v/changed", "new", FALSE));
  assert_ok(sim_root_write(root, "v/new", "lost", FALSE));
  assert_ok(sim_root_write(root, "own", "lost", FALSE));
  assert_ok(sim_root_write(rig->roots[1], "v/theirs", "kept", FALSE));
  assert_text(rig_read(rig->roots[1], "v/new"), "lost");

  g_assert_true(sim_root_lose_power(root, NULL));
  sim_root_unpin(root, pin);
  assert_text(rig_mounts(rig), "1:v=0");
  assert_text(rig_read(root, "own"), "ENOENT");
  assert_text(rig_read(rig->roots[1], "v/changed"), "old");
  assert_text(rig_read(rig->roots[1], "v/new"), "ENOENT");
  assert_text(rig_read(rig->roots[1], "v/theirs"), "kept");
}

/* What a flush, a detach and a capacity do to a volume. */
#include <sys/statvfs.h>

#include "rig.h"

DISK_TEST(volume, a_flush_saves_the_writes_of_one_node_to_one_volume) {
  rig_stage(rig, 0, 0, "a");
  rig_stage(rig, 0, 1, "b");
  rig_stage(rig, 1, 0, "a");
  assert_ok(sim_root_write(rig->roots[0], "a/flushed", "kept", FALSE));
  assert_ok(sim_root_write(rig->roots[0], "b/other-volume", "x", FALSE));
  assert_ok(sim_root_write(rig->roots[1], "a/other-node", "x", FALSE));
  assert_ok(sim_contents_flush(rig->volumes[0], rig->roots[0]));
  g_assert_true(sim_root_lose_power(rig->roots[0], NULL));
  g_assert_true(sim_root_lose_power(rig->roots[1], NULL));

  rig_stage(rig, 0, 0, "a");
  rig_stage(rig, 0, 1, "b");
  assert_text(rig_read(rig->roots[0], "a/flushed"), "kept");
  assert_text(rig_read(rig->roots[0], "b/other-volume"), "ENOENT");
  assert_text(rig_read(rig->roots[0], "a/other-node"), "ENOENT");
}

DISK_TEST(volume, a_detach_gives_eio_on_that_node_until_a_fresh_mount) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 0, 0, "a");
  rig_stage(rig, 1, 0, "a");
  assert_ok(sim_root_write(root, "a/f", "synced", TRUE));
  assert_ok(sim_root_write(root, "a/f", "lost", FALSE));
  gboolean lost = FALSE;
  assert_ok(sim_contents_detach(rig->volumes[0], root, &lost));
  g_assert_true(lost);

  assert_text(rig_read(root, "a/f"), "EIO");
  assert_errno(sim_root_write(root, "a/new", "x", TRUE), EIO);
  assert_errno(sim_root_remove(root, "a/f"), EIO);
  assert_ok(sim_root_stat(root, "a/f", NULL));
  assert_text(rig_read(rig->roots[1], "a/f"), "synced");
  assert_ok(sim_root_mkdir(root, "bind", 0755));
  assert_ok(sim_root_bind(root, "a", "bind", FALSE));
  assert_ok(sim_root_unmount(root, "a", FALSE));

  rig_stage(rig, 0, 0, "a");
  assert_text(rig_read(root, "a/f"), "synced");
  assert_text(rig_read(root, "bind/f"), "EIO");
  assert_ok(sim_contents_detach(rig->volumes[0], root, &lost));
  g_assert_false(lost);
}

DISK_TEST(volume, a_full_one_gives_enospc_until_it_grows_or_is_tidied) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 0, 0, "a");
  rig_stage(rig, 0, 1, "b");
  assert_ok(sim_contents_resize(rig->volumes[0], 8));
  assert_ok(sim_root_write(root, "a/f", "12345678", TRUE));
  assert_errno(sim_root_write(root, "a/g", "9", TRUE), ENOSPC);
  assert_ok(sim_root_write(root, "b/g", "123456789", TRUE));

  assert_ok(sim_contents_resize(rig->volumes[0], 9));
  assert_ok(sim_root_write(root, "a/g", "9", TRUE));
  assert_errno(sim_root_write(root, "a/h", "12345678", TRUE), ENOSPC);
  assert_ok(sim_root_remove(root, "a/f"));
  assert_ok(sim_root_write(root, "a/h", "12345678", TRUE));
}

FUSE_TEST(volume, statfs_gives_its_capacity, SIM_CLOCK_VIRTUAL) {
  rig_stage(rig, 0, 0, "a");
  assert_ok(sim_root_write(rig->roots[0], "a/f", "12345678", TRUE));
  g_autofree char *path = g_build_filename(sim_disk_host_dir(rig->disk), "n1/a", NULL);
  const guint64 capacities[] = {1000, SIM_MIB, 10 * SIM_GIB};
  for (gsize i = 0; i < G_N_ELEMENTS(capacities); i++) {
    struct statvfs space;
    assert_ok(sim_contents_resize(rig->volumes[0], capacities[i]));
    g_assert_cmpint(statvfs(path, &space), ==, 0);
    g_assert_cmpuint(space.f_blocks * space.f_frsize, ==, capacities[i]);
    g_assert_cmpuint(space.f_bfree, ==, space.f_blocks - 1);
  }
}

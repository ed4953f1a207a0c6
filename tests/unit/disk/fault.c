/* Faults as this process's own calls meet them. Each test runs on both disks. */
#include "rig.h"

#define OP(name) (1U << FUSEFS_OP_##name)

DISK_TEST(fault, a_stale_mount_fails_on_one_node_and_can_be_unmounted) {
  SimRoot *root = rig->roots[0];
  gboolean mounted = FALSE;
  assert_ok(sim_contents_write(rig->volumes[0], "file", "kept"));
  rig_stage(rig, 0, 0, "v");
  rig_stage(rig, 1, 0, "v");
  guint fault = rig_break(rig, (SimDiskFault){root, rig->volumes[0], .errnum = ESTALE});
  assert_errno(sim_root_is_mount_point(root, "v", &mounted), ESTALE);
  assert_text(rig_read(root, "v/file"), "ESTALE");
  assert_text(rig_read(root, "v/missing/file"), "ESTALE");
  assert_errno(sim_root_write(root, "v/file", "lost", TRUE), ESTALE);
  assert_errno(sim_root_mkdir_all(root, "v", 0700), EEXIST);
  assert_errno(sim_root_remove(root, "v"), EBUSY);
  assert_text(rig_read(rig->roots[1], "v/file"), "kept");

  assert_ok(sim_root_unmount(root, "v", FALSE));
  assert_ok(sim_root_mount(root, rig->volumes[0], NULL, "v", FALSE));
  rig_heal(rig, fault);
  assert_text(rig_read(root, "v/file"), "kept");
}

DISK_TEST(fault, each_call_counts_once) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 0, 0, "v");
  rig_break(rig, (SimDiskFault){NULL, rig->volumes[0], .errnum = ESTALE, .skip = 1, .times = 2});
  assert_ok(sim_root_write(root, "v/file", "first", TRUE));
  assert_errno(sim_root_rename(root, "v/file", "v/other"), ESTALE);
  assert_text(rig_read(root, "v/file"), "ESTALE");
  assert_text(rig_read(root, "v/file"), "first");
}

DISK_TEST(fault, a_path_need_not_exist_and_may_lead_into_a_volume) {
  SimRoot *root = rig->roots[0];
  rig_break(rig, (SimDiskFault){root, .path = "a/b", .ops = OP(MKDIR), .errnum = ENOSPC});
  assert_errno(sim_root_mkdir_all(root, "a/b/c", 0700), ENOSPC);
  assert_ok(sim_root_mkdir(root, "a/bc", 0700));
  assert_ok(sim_root_mkdir_all(rig->roots[1], "a/b/c", 0700));

  rig_stage(rig, 0, 0, "staged");
  rig_stage(rig, 0, 0, "published");
  rig_break(rig, (SimDiskFault){root, .path = "staged/state", .ops = OP(RENAME), .errnum = EIO});
  assert_ok(sim_root_touch(root, "published/new"));
  assert_errno(sim_root_rename(root, "published/new", "published/state"), EIO);
  assert_ok(sim_root_rename(root, "published/new", "published/other"));
}

DISK_TEST(fault, a_failed_sync_leaves_the_data_unsynced) {
  SimRoot *root = rig->roots[0];
  assert_ok(sim_root_write(root, "file", "old", TRUE));
  rig_break(rig, (SimDiskFault){root, .path = "", .ops = OP(SYNC), .errnum = EIO});
  assert_errno(sim_root_write(root, "file", "new", TRUE), EIO);
  assert_text(rig_read(root, "file"), "new");
  g_assert_true(sim_root_lose_power(root, NULL));
  assert_text(rig_read(root, "file"), "old");
}

DISK_TEST(fault, dead_mounts_and_their_binds_give_enotconn) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 0, 0, "old");
  rig_stage(rig, 1, 0, "old");
  g_assert_true(sim_root_kill_mounts(root, NULL));
  assert_ok(sim_root_mkdir(root, "bound", 0700));
  assert_ok(sim_root_bind(root, "old", "bound", FALSE));
  rig_stage(rig, 0, 0, "fresh");
  assert_errno(sim_root_stat(root, "old", NULL), ENOTCONN);
  assert_errno(sim_root_touch(root, "bound/file"), ENOTCONN);
  assert_ok(sim_root_touch(root, "fresh/file"));
  assert_ok(sim_root_stat(rig->roots[1], "old/file", NULL));
  assert_ok(sim_root_unmount(root, "old", FALSE));
  assert_text(rig_mounts(rig), "0:bound=0 0:fresh=0 1:old=0");
}

DISK_TEST(fault, a_delay_passes_on_the_virtual_clock) {
  rig_break(rig, (SimDiskFault){rig->roots[0], .path = "slow", .delay = SIM_HOUR});
  assert_ok(sim_root_write(rig->roots[0], "slow", "data", TRUE));
  assert_ok(sim_root_write(rig->roots[0], "fast", "data", TRUE));
  g_assert_cmpint(sim_now(rig->sched), ==, SIM_HOUR);
}

FUSE_TEST(fault, a_delay_passes_on_the_real_clock, SIM_CLOCK_REAL) {
  rig_break(rig, (SimDiskFault){rig->roots[0], .path = "slow", .delay = 40 * SIM_MILLISECOND});
  gint64 start = g_get_monotonic_time();
  assert_ok(sim_root_touch(rig->roots[0], "slow"));
  g_assert_cmpint(g_get_monotonic_time() - start, >=, 20 * SIM_MILLISECOND);
}

typedef struct {
  SimRoot *root;
  const char *path;
  int result;
} Call;

static void make_dir(gpointer data) {
  Call *call = data;
  call->result = sim_root_mkdir(call->root, call->path, 0700);
}

DISK_TEST(fault, a_hang_parks_one_fiber_until_healed_or_cancelled) {
  SimRoot *root = rig->roots[0];
  g_autoptr(SimScope) doomed = sim_scope_new(rig->sched);
  Call healed = {root, "healed", -1};
  Call cancelled = {root, "cancelled", -1};
  guint fault = rig_break(rig, (SimDiskFault){root, .path = "", .ops = OP(MKDIR), .hang = TRUE});
  guint other = rig_break(rig, (SimDiskFault){root, .path = "other", .errnum = EIO});
  sim_spawn(rig->scope, make_dir, &healed, NULL);
  sim_spawn(doomed, make_dir, &cancelled, NULL);
  g_assert_true(sim_sleep(rig->sched, SIM_HOUR));
  rig_heal(rig, other);
  g_assert_true(sim_sleep(rig->sched, SIM_HOUR));
  g_assert_true(healed.result == -1 && cancelled.result == -1);

  sim_scope_cancel(doomed);
  rig_heal(rig, fault);
  g_assert_true(sim_sleep(rig->sched, SIM_SECOND));
  assert_ok(healed.result);
  assert_errno(cancelled.result, ECANCELED);
  assert_ok(sim_root_stat(root, "healed", NULL));
  assert_errno(sim_root_stat(root, "cancelled", NULL), ENOENT);
}

static void stat_path(gpointer data) {
  Call *call = data;
  call->result = sim_root_stat(call->root, call->path, NULL);
}

DISK_TEST(fault, a_call_that_hangs_keeps_its_own_mount_busy) {
  SimRoot *root = rig->roots[0];
  rig_stage(rig, 0, 0, "examined");
  rig_stage(rig, 0, 0, "entered");
  rig_stage(rig, 0, 0, "idle");
  rig_break(rig, (SimDiskFault){NULL, rig->volumes[0], .hang = TRUE});
  Call calls[] = {{root, "examined"}, {root, "entered/new"}};
  sim_spawn(rig->scope, stat_path, &calls[0], NULL);
  sim_spawn(rig->scope, make_dir, &calls[1], NULL);
  g_assert_true(sim_sleep(rig->sched, SIM_SECOND));
  assert_errno(sim_root_unmount(root, "examined", FALSE), EBUSY);
  assert_errno(sim_root_unmount(root, "entered", FALSE), EBUSY);
  assert_ok(sim_root_unmount(root, "idle", FALSE));

  sim_scope_cancel(rig->scope);
  assert_ok(sim_root_unmount(root, "examined", FALSE));
  assert_ok(sim_root_unmount(root, "entered", FALSE));
}

static guint64 strikes(Rig *rig, guint fault) {
  guint64 count = 0;
  g_assert_true(sim_disk_count_strikes(rig->disk, fault, &count, NULL));
  return count;
}

DISK_TEST(fault, strikes_are_counted_and_outlast_the_healing) {
  SimRoot *root = rig->roots[0];
  guint met = rig_break(rig, (SimDiskFault){root, .path = "a", .errnum = EIO, .skip = 1});
  guint missed = rig_break(rig, (SimDiskFault){root, .path = "b", .errnum = EIO});
  assert_ok(sim_root_mkdir(root, "a", 0755));
  g_assert_cmpuint(strikes(rig, met), ==, 0);
  assert_errno(sim_root_stat(root, "a", NULL), EIO);
  assert_errno(sim_root_touch(root, "a/f"), EIO);
  rig_heal(rig, met);
  g_assert_cmpuint(strikes(rig, met), ==, 2);
  g_assert_cmpuint(strikes(rig, missed), ==, 0);
}

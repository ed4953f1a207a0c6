#include "sandbox/rootless.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "support/sandboxed.h"

#define ROOTLESS (SIM_SANDBOX_SEALED | SIM_SANDBOX_ROOTLESS)

/* Settings are only opened, so a failure of this test changes none. */
static int open_settings(SimFuseLink *link G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
  g_assert_cmpint(geteuid(), ==, 0);
  g_assert_false(sim_is_machine_root());
  g_assert_cmpint(open("/proc/sys/kernel/panic", O_WRONLY | O_CLOEXEC), ==, -1);

  /* It is the user that keeps them safe, and not just the read-only mount. */
  g_assert_cmpint(umount2("/proc/sys", MNT_DETACH), ==, 0);
  g_assert_cmpint(open("/proc/sys/kernel/panic", O_WRONLY | O_CLOEXEC), ==, -1);
  g_assert_cmpint(errno, ==, EACCES);
  return 0;
}

Test(rootless, root_inside_cannot_change_a_kernel_setting) {
  test_run_sandboxed(&(SimSandboxOptions){ROOTLESS}, open_settings, NULL);
}

static int look_at_cgroups(SimFuseLink *link G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
  struct statfs mount;
  g_assert_cmpint(statfs("/sys/fs/cgroup", &mount), ==, 0);
  g_assert_cmpint(mount.f_type, ==, CGROUP2_SUPER_MAGIC);
  g_assert_true(mount.f_flags & ST_RDONLY);
  g_assert_cmpint(open("/sys/fs/cgroup/cgroup.subtree_control", O_WRONLY | O_CLOEXEC), ==, -1);
  return 0;
}

Test(rootless, cgroups_are_there_and_read_only) {
  test_run_sandboxed(&(SimSandboxOptions){ROOTLESS}, look_at_cgroups, NULL);
}

static int read_shown_file(SimFuseLink *link G_GNUC_UNUSED, gpointer path) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, "shown");
  g_assert_cmpint(mkdir("/var/lib/state", 0755), ==, 0);
  return 0;
}

Test(rootless, a_file_in_a_private_folder_can_be_shown) {
  g_autofree char *folder = g_dir_make_tmp("rootless-XXXXXX", NULL);
  g_autofree char *path = g_build_filename(folder, "file", NULL);
  cr_assert(g_file_set_contents(path, "shown", -1, NULL) && chmod(path, 0644) == 0);
  test_run_sandboxed(&(SimSandboxOptions){ROOTLESS, (const char *[]){path, NULL}}, read_shown_file,
                     path);
  cr_assert(unlink(path) == 0 && rmdir(folder) == 0);
}

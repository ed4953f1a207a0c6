/* The FUSE disk as another process meets it, such as real Nomad or a shell. */
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rig.h"
#include "support/sandboxed.h"

#define OP(name) (1U << FUSEFS_OP_##name)

/* Returns -1 and sets errno if it fails. */
typedef int (*Deed)(const char *path);

/* Forks a process that does `deed` in the first root, and exits with the errno. */
static pid_t start(Rig *rig, Deed deed, const char *path) {
  pid_t pid = fork();
  if (pid == 0) {
    g_autofree char *whole = g_build_filename(sim_disk_host_dir(rig->disk), "n1", path, NULL);
    _exit(deed(whole) < 0 ? errno : 0);
  }
  return pid;
}

static int finish(pid_t pid) {
  int status = 0;
  g_assert_cmpint(waitpid(pid, &status, 0), ==, pid);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static int outside(Rig *rig, Deed deed, const char *path) {
  return finish(start(rig, deed, path));
}

/* Waits until the process sleeps, which it does only for the server, and the server has read all
 * that came before a request of ours. */
static void wait_until_held(Rig *rig, pid_t pid) {
  g_autofree char *file = g_strdup_printf("/proc/%d/stat", pid);
  for (guint in_a_row = 0; in_a_row < 20;) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
    g_assert_null(strstr(text, ") Z"));
    in_a_row = strstr(text, ") S") != NULL ? in_a_row + 1 : 0;
    assert_ok(sim_root_stat(rig->roots[1], "", NULL));
  }
}

static int do_stat(const char *path) {
  return stat(path, &(struct stat){0});
}

static int do_mkdir(const char *path) {
  return mkdir(path, 0700);
}

static int do_mkdir_as_go_does(const char *path) {
  return (int)TEMP_FAILURE_RETRY(mkdir(path, 0700));
}

static int do_read(const char *path) {
  int fd = open(path, O_RDONLY);
  return fd < 0 ? -1 : (int)read(fd, &(char){0}, 1);
}

static int do_append(const char *path) {
  int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
  return fd < 0 || write(fd, "+", 1) < 0 ? -1 : fsync(fd);
}

static int do_list(const char *path) {
  int fd = open(path, O_RDONLY | O_DIRECTORY);
  return fd < 0 ? -1 : (int)syscall(SYS_getdents64, fd, (char[256]){0}, 256);
}

static int do_rename(const char *path) {
  g_autofree char *to = g_strconcat(path, ".old", NULL);
  return rename(path, to);
}

FUSE_TEST(outside, meets_a_fault_on_each_operation_and_no_other, SIM_CLOCK_VIRTUAL) {
  const struct {
    guint ops;
    Deed deed;
    const char *path;
  } cases[] = {
      {OP(STAT), do_stat, "v/file"},    {OP(OPEN), do_read, "v/file"},
      {OP(READ), do_read, "v/file"},    {OP(WRITE), do_append, "v/file"},
      {OP(SYNC), do_append, "v/file"},  {OP(LIST), do_list, "v"},
      {OP(MKDIR), do_mkdir, "v/dir"},   {OP(RENAME), do_rename, "v/dir"},
      {OP(REMOVE), rmdir, "v/dir.old"},
  };
  assert_ok(sim_contents_write(rig->volumes[0], "file", "data"));
  rig_stage(rig, 0, 0, "v");
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    SimDiskFault fault = {.contents = rig->volumes[0], .ops = cases[i].ops, .errnum = EIO};
    guint id = rig_break(rig, fault);
    assert_errno(outside(rig, cases[i].deed, cases[i].path), EIO);
    g_assert_true(i == 0 || outside(rig, do_stat, "v/file") == 0);
    rig_heal(rig, id);
    assert_ok(outside(rig, cases[i].deed, cases[i].path));
  }
  assert_text(rig_read(rig->roots[0], "v/file"), "data+++");
}

FUSE_TEST(outside, has_its_strikes_counted_as_they_begin, SIM_CLOCK_VIRTUAL) {
  rig_stage(rig, 0, 0, "v");
  guint id = rig_break(rig, (SimDiskFault){NULL, rig->volumes[0], .ops = OP(STAT), .hang = TRUE});
  pid_t pid = start(rig, do_stat, "v");
  wait_until_held(rig, pid);
  guint64 count = 0;
  g_assert_true(sim_disk_count_strikes(rig->disk, id, &count, NULL));
  g_assert_cmpuint(count, ==, 1);
  rig_heal(rig, id);
  assert_ok(finish(pid));
}

FUSE_TEST(outside, can_only_stat_and_unmount_a_detached_volume, SIM_CLOCK_VIRTUAL) {
  assert_ok(sim_contents_write(rig->volumes[0], "file", "data"));
  rig_stage(rig, 0, 0, "v");
  g_autofree char *path = g_build_filename(sim_disk_host_dir(rig->disk), "n1/v/file", NULL);
  int fd = open(path, O_RDWR);
  assert_ok(sim_contents_detach(rig->volumes[0], rig->roots[0], &(gboolean){0}));
  pid_t holder = fork();
  if (holder == 0)
    _exit(read(fd, &(char){0}, 1) < 0 && write(fd, "x", 1) < 0 && fsync(fd) < 0 ? errno : 0);
  close(fd);
  assert_errno(finish(holder), EIO);
  assert_errno(outside(rig, do_read, "v/file"), EIO);
  assert_errno(outside(rig, do_append, "v/new"), EIO);
  assert_errno(outside(rig, do_list, "v"), EIO);
  assert_ok(outside(rig, do_stat, "v/file"));
  assert_ok(outside(rig, umount, "v"));
}

FUSE_TEST(outside, cannot_make_the_kernel_drop_a_mount, SIM_CLOCK_VIRTUAL) {
  rig_stage(rig, 0, 0, "a/v");
  rig_stage(rig, 0, 1, "a/v/inner");
  rig_break(rig, (SimDiskFault){rig->roots[0], .path = "a", .errnum = ESTALE});
  g_assert_true(sim_root_kill_mounts(rig->roots[0], NULL));
  assert_errno(outside(rig, do_stat, "a"), ESTALE);
  assert_errno(outside(rig, do_stat, "a/v/inner"), ENOTCONN);
  assert_errno(outside(rig, do_read, "a/v/missing"), ENOTCONN);
  assert_errno(outside(rig, do_mkdir, "a/v"), EEXIST);
  assert_text(rig_mounts(rig), "0:a/v/inner=1 0:a/v=0");
  assert_ok(outside(rig, umount, "a/v/inner"));
  assert_text(rig_mounts(rig), "0:a/v=0");
}

FUSE_TEST(outside, shares_a_count_with_us_though_the_kernel_retries_estale, SIM_CLOCK_VIRTUAL) {
  rig_stage(rig, 0, 0, "v");
  rig_break(rig, (SimDiskFault){NULL, rig->volumes[0], .errnum = ESTALE, .times = 3});
  assert_errno(outside(rig, do_stat, "v"), ESTALE);
  assert_errno(sim_root_stat(rig->roots[0], "v", NULL), ESTALE);
  assert_errno(outside(rig, do_mkdir, "v/dir"), ESTALE);
  assert_ok(outside(rig, do_stat, "v"));
}

FUSE_TEST(outside, hangs_until_healed_or_killed, SIM_CLOCK_VIRTUAL) {
  rig_stage(rig, 0, 0, "v");
  guint fault = rig_break(rig, (SimDiskFault){NULL, rig->volumes[0], .hang = TRUE});
  pid_t patient = start(rig, do_stat, "v");
  pid_t killed = start(rig, do_stat, "v");
  wait_until_held(rig, patient);
  wait_until_held(rig, killed);
  kill(killed, SIGKILL);
  g_assert_cmpint(finish(killed), ==, -SIGKILL);
  assert_errno(sim_root_unmount(rig->roots[0], "v", FALSE), EBUSY);
  rig_heal(rig, fault);
  assert_ok(finish(patient));
}

FUSE_TEST(outside, is_delayed, SIM_CLOCK_VIRTUAL) {
  rig_break(rig, (SimDiskFault){rig->roots[0], .path = "slow", .delay = 30 * SIM_MILLISECOND});
  gint64 before = g_get_monotonic_time();
  assert_ok(outside(rig, do_mkdir, "slow"));
  g_assert_cmpint(g_get_monotonic_time() - before, >=, 30 * SIM_MILLISECOND);
}

FUSE_TEST(outside, cannot_block_us_with_a_directory_that_it_has_locked, SIM_CLOCK_VIRTUAL) {
  SimRoot *root = rig->roots[0];
  guint fault =
      rig_break(rig, (SimDiskFault){root, .path = "hung", .ops = OP(MKDIR), .hang = TRUE});
  pid_t pid = start(rig, do_mkdir_as_go_does, "hung");
  wait_until_held(rig, pid);
  assert_ok(sim_root_mkdir(root, "sibling", 0700));
  wait_until_held(rig, pid);
  rig_heal(rig, fault);
  assert_ok(finish(pid));
  assert_ok(sim_root_stat(root, "hung", NULL));
}

static int do_connect(const char *path) {
  struct sockaddr_un address = {AF_UNIX};
  g_strlcpy(address.sun_path, path, sizeof address.sun_path);
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  if (listener < 0 || bind(listener, &address, sizeof address) != 0 || listen(listener, 1) != 0)
    return -1;
  int client = socket(AF_UNIX, SOCK_STREAM, 0);
  return client < 0 ? -1 : connect(client, &address, sizeof address);
}

FUSE_TEST(outside, can_use_a_socket_and_ask_for_free_space, SIM_CLOCK_VIRTUAL) {
  SimFileType type = SIM_FILE_REGULAR;
  assert_ok(outside(rig, do_connect, "csi.sock"));
  assert_ok(sim_root_stat(rig->roots[0], "csi.sock", &type));
  g_assert_cmpint(type, ==, SIM_FILE_OTHER);

  g_autofree char *data = g_strnfill(SIM_MIB, 'x');
  struct statvfs space;
  assert_ok(sim_contents_write(rig->volumes[0], "file", data));
  g_assert_cmpint(statvfs(sim_disk_host_dir(rig->disk), &space), ==, 0);
  g_assert_cmpuint(space.f_bavail * space.f_frsize, ==, SIM_DISK_MAX_BYTES - SIM_MIB);
  g_assert_cmpuint(space.f_ffree, ==, SIM_DISK_MAX_INODES - 2);
}

FUSE_TEST(outside, sees_later_mounts_through_a_bind_of_a_root, SIM_CLOCK_VIRTUAL) {
  g_autofree char *dir = g_build_filename(sim_disk_host_dir(rig->disk), "n1", NULL);
  g_assert_cmpint(mount(dir, "/dev", NULL, MS_BIND | MS_REC, NULL), ==, 0);
  assert_ok(sim_contents_write(rig->volumes[0], "first", ""));
  assert_ok(sim_contents_write(rig->volumes[1], "second", ""));
  rig_stage(rig, 0, 0, "v");
  rig_stage(rig, 0, 1, "v");
  g_assert_cmpint(do_stat("/dev/v/second"), ==, 0);
  assert_text(rig_mounts(rig), "0:v=0 0:v=1");
  assert_ok(sim_root_unmount(rig->roots[0], "v", FALSE));
  g_assert_cmpint(do_stat("/dev/v/first"), ==, 0);
  assert_ok(sim_root_unmount(rig->roots[0], "v", FALSE));
  assert_ok(sim_root_remove(rig->roots[0], "v"));
}

FUSE_TEST(outside, sees_mounts_on_the_hosts_paths, SIM_CLOCK_VIRTUAL) {
  g_assert_cmpint(mount("tmpfs", "/dev", "tmpfs", 0, NULL), ==, 0);
  SimRoot *host = sim_disk_add_host_root(rig->disk, NULL);
  assert_ok(sim_contents_write(rig->volumes[0], "file", "data"));
  assert_ok(sim_root_mkdir_all(host, "dev/stage", 0700));
  assert_ok(sim_root_mount(host, rig->volumes[0], NULL, "/dev/stage", FALSE));
  g_assert_cmpint(do_stat("/dev/stage/file"), ==, 0);
  assert_text(rig_mounts(rig), "1:dev/stage=0");
  g_assert_false(
      sim_disk_break(rig->disk, &(SimDiskFault){host, .path = "dev"}, &(guint){0}, NULL));
  assert_ok(sim_root_unmount(host, "dev/stage", FALSE));
  g_assert_cmpint(do_stat("/dev/stage/file"), ==, -1);
}

static int try_as_a_stranger(const char *dir) {
  if (chdir(dir) != 0 || mkdir("shared", 0) != 0 || chmod("shared", 01777) != 0 ||
      do_append("shared/roots") != 0 || setgroups(0, NULL) != 0 || setgid(1) != 0 || setuid(1) != 0)
    return -1;
  g_assert_true(do_read("open/file") == 1 && do_append("shared/mine") == 0);
  g_assert_true(do_append("open/file") < 0 && errno == EACCES);
  g_assert_true(do_mkdir("open/dir") < 0 && errno == EACCES);
  g_assert_true(do_read("closed/file") < 0 && errno == EACCES);
  g_assert_true(do_list("closed") < 0 && errno == EACCES);
  g_assert_true(chmod("open/file", 0666) < 0 && errno == EPERM);
  g_assert_true(chown("shared/mine", 0, 0) < 0 && errno == EPERM);
  g_assert_true(unlink("shared/roots") < 0 && errno == EPERM);
  return unlink("shared/mine");
}

static void check_permissions(Rig *rig) {
  umask(022);
  assert_ok(sim_root_mkdir(rig->roots[0], "open", 0755));
  assert_ok(sim_root_mkdir(rig->roots[0], "closed", 0700));
  assert_ok(sim_root_write(rig->roots[0], "open/file", "data", TRUE));
  assert_ok(sim_root_write(rig->roots[0], "closed/file", "data", TRUE));
  assert_ok(outside(rig, try_as_a_stranger, ""));
}

Test(outside, is_held_to_permissions, .timeout = 120) {
  if (geteuid() != 0)
    test_unavailable("only root can act as a second user");
  rig_run_sandboxed(SIM_CLOCK_VIRTUAL, check_permissions);
}

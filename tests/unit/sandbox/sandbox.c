#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <pwd.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "support/sandboxed.h"

TestSuite(sandbox, .init = test_need_sandbox, .timeout = 120);

static SimSandbox *start(SimSandboxFlags flags, SimSandboxFunc func, gpointer data) {
  g_autoptr(GError) error = NULL;
  SimSandbox *sandbox = sim_sandbox_start(&(SimSandboxOptions){flags}, func, data, &error);
  cr_assert_not_null(sandbox, "%s", error->message);
  return sandbox;
}

static void assert_dies(SimSandbox *sandbox, const char *message) {
  g_autoptr(GError) error = NULL;
  cr_assert_not(sim_sandbox_wait(sandbox, &(int){0}, &error));
  cr_assert(g_str_has_prefix(error->message, message), "%s", error->message);
}

static int tell_link(SimFuseLink *link, G_GNUC_UNUSED gpointer data) {
  return link != NULL ? 7 : 8;
}

Test(sandbox, gives_the_functions_status) {
  g_autoptr(SimSandbox) with_disk = start(SIM_SANDBOX_PLAIN, tell_link, NULL);
  g_autoptr(SimSandbox) without = start(SIM_SANDBOX_NO_DISK, tell_link, NULL);
  int status = 0;
  cr_assert(sim_sandbox_wait(with_disk, &status, NULL) && status == 7);
  cr_assert(sim_sandbox_wait(without, &status, NULL) && status == 8);
}

static int count_cpus(G_GNUC_UNUSED SimFuseLink *link, G_GNUC_UNUSED gpointer data) {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 && CPU_COUNT(&cpus) == 1 ? 0 : 1;
}

Test(sandbox, can_keep_to_one_cpu) {
  test_run_sandboxed(&(SimSandboxOptions){SIM_SANDBOX_ONE_CPU}, count_cpus, NULL);
}

/* Leaves a second process behind, says so down the pipe, and waits for good. */
static int linger(G_GNUC_UNUSED SimFuseLink *link, gpointer data) {
  signal(SIGTERM, SIG_DFL);
  if (fork() != 0 && write(*(int *)data, "", 1) != 1)
    return 1;
  for (;;)
    pause();
}

/* Sends the signal, and checks that no process is left to hold the pipe open. */
static void assert_ended_by(int signal, const char *message) {
  int ends[2];
  char byte = 0;
  cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
  g_autoptr(SimSandbox) sandbox = start(SIM_SANDBOX_PLAIN, linger, &ends[1]);
  close(ends[1]);
  cr_assert_eq(read(ends[0], &byte, 1), 1);
  kill(sim_sandbox_pid(sandbox), signal);
  assert_dies(sandbox, message);
  cr_assert_eq(read(ends[0], &byte, 1), 0);
  close(ends[0]);
}

Test(sandbox, takes_every_process_with_it) {
  assert_ended_by(SIGKILL, "the sandbox died of signal 9");
}

Test(sandbox, passes_on_a_request_to_end) {
  assert_ended_by(SIGTERM, "the sandboxed process died of signal 15");
}

Test(sandbox, names_a_path_that_it_cannot_show) {
  g_autoptr(GError) error = NULL;
  SimSandboxOptions options = {SIM_SANDBOX_SEALED, (const char *const[]){"/no/such/file", NULL}};
  cr_assert_null(sim_sandbox_start(&options, tell_link, NULL, &error));
  cr_assert(g_str_has_prefix(error->message, "cannot show /no/such/file"), "%s", error->message);
}

static const char *const users_dirs[] = {".", "/", "/tmp", "/mnt", "/home", "/run", "/dev"};

static int compare_dirs(G_GNUC_UNUSED SimFuseLink *link, gpointer data) {
  const struct stat *outside = data;
  for (gsize i = 0; i < G_N_ELEMENTS(users_dirs); i++) {
    struct stat inside = {0};
    stat(users_dirs[i], &inside);
    g_assert_true(inside.st_dev == outside[i].st_dev && inside.st_ino == outside[i].st_ino);
  }
  g_assert_cmpint(getppid(), ==, 1);
  return 0;
}

Test(sandbox, a_plain_one_hides_none_of_the_users_files) {
  struct stat outside[G_N_ELEMENTS(users_dirs)] = {0};
  for (gsize i = 0; i < G_N_ELEMENTS(users_dirs); i++)
    stat(users_dirs[i], &outside[i]);
  test_run_sandboxed(&(SimSandboxOptions){SIM_SANDBOX_PLAIN}, compare_dirs, outside);
}

static gboolean is_read_only(const char *path) {
  struct statvfs mount;
  return statvfs(path, &mount) == 0 && (mount.f_flag & ST_RDONLY) != 0;
}

static void check_network(void) {
  struct ifaddrs *interfaces = NULL;
  guint up = 0;
  g_assert_cmpint(getifaddrs(&interfaces), ==, 0);
  for (const struct ifaddrs *each = interfaces; each != NULL; each = each->ifa_next) {
    up += (each->ifa_flags & IFF_UP) != 0;
    g_assert_true(!(each->ifa_flags & IFF_UP) || (each->ifa_flags & IFF_LOOPBACK));
  }
  freeifaddrs(interfaces);
  g_assert_cmpuint(up, >, 0);
}

/* The working directory was "shown", which holds "inner" and stands beside "hidden". */
static int look_around(G_GNUC_UNUSED SimFuseLink *link, G_GNUC_UNUSED gpointer data) {
  check_network();
  const struct passwd *nobody = getpwnam("nobody");
  g_assert_true(nobody != NULL && nobody->pw_uid == getuid());
  g_assert_true(is_read_only("/") && is_read_only("/usr") && is_read_only("/proc/sys") &&
                is_read_only("/sys") && is_read_only("."));
  g_autofree char *mounts = NULL;
  g_assert_true(g_file_get_contents("/proc/self/mounts", &mounts, NULL, NULL));
  g_assert_null(strstr(mounts, " cgroup"));
  g_assert_true(access("../hidden", F_OK) != 0 && access("/dev/fuse", F_OK) != 0);
  g_assert_true(rmdir("/run") != 0 && mkdir("/run/own", 0700) == 0);
  g_assert_true(mkdir("../private", 0700) == 0 && mkdir("inner/made", 0700) != 0 && errno == EROFS);
  g_assert_true(g_spawn_command_line_sync("sh -c 'true >/dev/null'", NULL, NULL, &(int){0}, NULL));
  return 0;
}

Test(sandbox, a_sealed_one_shows_only_what_it_is_asked_to) {
  char top[] = "/tmp/stagesim-test-XXXXXX";
  cr_assert(mkdtemp(top) != NULL && chdir(top) == 0 && mkdir("hidden", 0700) == 0);
  cr_assert(g_mkdir_with_parents("shown/inner", 0700) == 0 && chdir("shown") == 0);
  SimSandboxOptions options = {SIM_SANDBOX_SEALED, (const char *const[]){".", NULL}};
  test_run_sandboxed(&options, look_around, NULL);
  cr_assert(chdir(top) == 0);
  cr_assert(rmdir("shown/inner") == 0 && rmdir("shown") == 0 && rmdir("hidden") == 0);
  cr_assert_eq(rmdir(top), 0, "something else was made on the host");
}

#ifdef __SANITIZE_ADDRESS__
static int leak(G_GNUC_UNUSED SimFuseLink *link, G_GNUC_UNUSED gpointer data) {
  /* The report is expected, so it is not printed. Many blocks, since a register may keep one. */
  close(STDERR_FILENO);
  for (guint i = 0; i < 100; i++)
    g_assert_nonnull(g_strnfill(i, 'x'));
  return 0;
}

Test(sandbox, fails_if_the_function_leaks) {
  g_autoptr(SimSandbox) sandbox = start(SIM_SANDBOX_PLAIN, leak, NULL);
  assert_dies(sandbox, "the sandboxed process died of signal 6");
}
#endif

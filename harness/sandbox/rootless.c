#include "sandbox/rootless.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "disk/syscall.h"
#include "sandbox/machine.h"

#define ROOT_AS_NOBODY "0 65534 1"
#define NO_PROGRAMS (MS_NOSUID | MS_NODEV | MS_NOEXEC)

static const char *const scratch_dirs[] = {"/var/lib", "/var/log"};

/* They name the machine's maker, which is how programs tell that they are in a cloud. */
static const char *const hidden_dirs[] = {"/sys/class/dmi", "/sys/devices/virtual/dmi",
                                          "/sys/firmware", "/sys/hypervisor"};

gboolean sim_is_machine_root(void) {
  struct stat settings;
  return geteuid() == (stat("/proc/sys/kernel", &settings) == 0 ? settings.st_uid : 0);
}

static gboolean write_map(pid_t pid, const char *name) {
  g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
  g_auto(SimFd) fd = open(path, O_WRONLY | O_CLOEXEC);
  return fd >= 0 && write(fd, ROOT_AS_NOBODY, strlen(ROOT_AS_NOBODY)) > 0;
}

gboolean sim_rootless_map_user(pid_t pid, GError **error) {
  if (write_map(pid, "uid_map") && write_map(pid, "gid_map"))
    return TRUE;
  return sim_fail(error, SIM_ERROR_FAILED,
                  "cannot give up root for the user nobody: %s" SIM_REMEDY_SEPARATOR
                  "run stagesim as another user",
                  g_strerror(errno));
}

/* A change of user would keep the process out of its own folder in /proc. */
gboolean sim_rootless_become_user(GError **error) {
  if (setgroups(0, NULL) != 0 || setresgid(0, 0, 0) != 0 || setresuid(0, 0, 0) != 0 ||
      prctl(PR_SET_DUMPABLE, 1) != 0)
    return sim_fail_errno(error, errno, "cannot give up root");
  return TRUE;
}

static gboolean write_text(const char *path, const char *text) {
  return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
}

/* The kernel's log is empty. */
static gboolean make_files(void) {
  gboolean ok = write_text("/etc/machine-id", "00000000000000000000000000000001\n") &&
                write_text("/etc/resolv.conf", "") && write_text("/dev/kmsg", "") &&
                sethostname("localhost", strlen("localhost")) == 0;
  for (gsize i = 0; ok && i < G_N_ELEMENTS(scratch_dirs); i++)
    ok = g_mkdir_with_parents(scratch_dirs[i], 0755) == 0 &&
         mount("tmpfs", scratch_dirs[i], "tmpfs", NO_PROGRAMS, "mode=0755") == 0;
  for (gsize i = 0; ok && i < G_N_ELEMENTS(hidden_dirs); i++)
    ok = mount("tmpfs", hidden_dirs[i], "tmpfs", NO_PROGRAMS | MS_RDONLY, NULL) == 0 ||
         errno == ENOENT;
  return ok;
}

gboolean sim_rootless_furnish(GError **error) {
  if (!make_files())
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot make a new root");
  if (mount("cgroup2", "/sys/fs/cgroup", "cgroup2", NO_PROGRAMS | MS_RDONLY, NULL) != 0)
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot mount cgroup2");
  return TRUE;
}

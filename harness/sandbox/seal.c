#include "sandbox/seal.h"

#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.h"
#include "base/list.h"
#include "disk/syscall.h"
#include "sandbox/machine.h"
#include "sandbox/rootless.h"

#define PLAIN_DATA (MS_NOSUID | MS_NODEV)

/* What programs and a shell need to start. Those that the host lacks are left out. */
static const char *const system_paths[] = {
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/os-release",
    "/etc/terminfo",
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
    "/dev/tty",
    NULL,
};

static const char *const own_dirs[] = {"dev", "etc", "var", "proc", "sys", &SIM_SEALED_DISK_DIR[1]};
static const char *const scratch_dirs[] = {"tmp", "run", "var/tmp", "dev/shm"};

static const SimPair own_links[] = {
    {"dev/fd", "/proc/self/fd"},       {"dev/stdin", "/proc/self/fd/0"},
    {"dev/stdout", "/proc/self/fd/1"}, {"dev/stderr", "/proc/self/fd/2"},
    {"etc/mtab", "/proc/self/mounts"}, {"var/run", "/run"},
};

/* Nomad gives each allocation's directory to "nobody", and a user namespace has only one user. */
static const SimPair own_files[] = {
    {"etc/passwd", "root:x:0:0::/tmp:/bin/sh\nnobody:x:0:0::/tmp:/bin/sh\n"},
    {"etc/group", "root:x:0:\nnogroup:x:0:\nnobody:x:0:\n"},
    {"etc/hosts", "127.0.0.1 localhost\n"},
    {"etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n"},
};

/* A part of the host, taken along while the host's root is still in view. */
typedef struct {
  char *path;
  SimFd clone;
} Bind;

static void clear_bind(gpointer data) {
  Bind *bind = data;
  g_free(bind->path);
  sim_fd_close(&bind->clone);
}

static int compare_binds(gconstpointer a, gconstpointer b) {
  return strcmp(((const Bind *)a)->path, ((const Bind *)b)->path);
}

static gboolean take_along(GArray *binds, const char *const *paths, GError **error) {
  for (const char *const *path = paths; path != NULL && *path != NULL; path++) {
    Bind bind = {.clone =
                     sim_mount_clone(AT_FDCWD, *path, SIM_CLONE_READ_ONLY | SIM_CLONE_RECURSIVE)};
    if (bind.clone < 0 && errno == ENOENT && paths == system_paths)
      continue;
    if (bind.clone < 0)
      return sim_fail_errno(error, errno, "cannot show %s in the sandbox", *path);
    bind.path = g_canonicalize_filename(*path, NULL);
    g_array_append_val(binds, bind);
  }
  return TRUE;
}

static gboolean attach(const Bind *bind) {
  struct stat status;
  if (fstat(bind->clone, &status) != 0)
    return FALSE;
  if (access(bind->path, F_OK) != 0) {
    g_autofree char *parent = g_path_get_dirname(bind->path);
    if (g_mkdir_with_parents(parent, 0755) != 0 ||
        (S_ISDIR(status.st_mode) ? mkdir(bind->path, 0755) : mknod(bind->path, S_IFREG, 0)) != 0)
      return FALSE;
  }
  g_auto(SimFd) target = open(bind->path, O_PATH | O_CLOEXEC);
  return target >= 0 && sim_mount_attach(bind->clone, target) == 0;
}

/* Fills the working directory. */
static gboolean furnish(void) {
  gboolean ok = TRUE;
  for (gsize i = 0; ok && i < G_N_ELEMENTS(own_dirs); i++)
    ok = mkdir(own_dirs[i], 0755) == 0;
  for (gsize i = 0; ok && i < G_N_ELEMENTS(scratch_dirs); i++)
    ok = mkdir(scratch_dirs[i], 0755) == 0 &&
         mount("tmpfs", scratch_dirs[i], "tmpfs", PLAIN_DATA, "mode=1777") == 0;
  for (gsize i = 0; ok && i < G_N_ELEMENTS(own_links); i++)
    ok = symlink(own_links[i].value, own_links[i].key) == 0;
  for (gsize i = 0; ok && i < G_N_ELEMENTS(own_files); i++)
    ok = g_file_set_contents_full(own_files[i].key, own_files[i].value, -1,
                                  G_FILE_SET_CONTENTS_NONE, 0644, NULL);
  return ok;
}

/* Without a user namespace these settings are the host's, so they are read-only. */
static gboolean mount_kernel_dirs(void) {
  if (mount("proc", "proc", "proc", PLAIN_DATA | MS_NOEXEC, NULL) != 0 ||
      mount("sysfs", "sys", "sysfs", PLAIN_DATA | MS_NOEXEC | MS_RDONLY, NULL) != 0)
    return FALSE;
  g_auto(SimFd) settings = open("proc/sys", O_PATH | O_CLOEXEC);
  g_auto(SimFd) clone = settings >= 0 ? sim_mount_clone(settings, "", SIM_CLONE_READ_ONLY) : -1;
  return clone >= 0 && sim_mount_attach(clone, settings) == 0;
}

static gboolean enter_new_root(GError **error) {
  /* Any directory will do to build it on, since the old root is about to go. */
  if (mount("tmpfs", "/dev", "tmpfs", PLAIN_DATA, "mode=0755") != 0 || chdir("/dev") != 0 ||
      !furnish())
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot make a new root");
  if (!mount_kernel_dirs())
    return sim_machine_refused(error, errno, SIM_NEED_PROC, "cannot mount /proc and /sys");
  if (syscall(SYS_pivot_root, ".", ".") != 0 || umount2(".", MNT_DETACH) != 0 || chdir("/") != 0)
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot enter a new root");
  return TRUE;
}

static gboolean raise_loopback(GError **error) {
  g_auto(SimFd) fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING};
  if (fd < 0 || ioctl(fd, SIOCSIFFLAGS, &request) != 0)
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot bring up loopback");
  return TRUE;
}

GArray *sim_seal_take_parts(const SimSandboxOptions *options, GError **error) {
  g_autoptr(GArray) binds = g_array_new(FALSE, FALSE, sizeof(Bind));
  g_array_set_clear_func(binds, clear_bind);
  if (!take_along(binds, system_paths, error) || !take_along(binds, options->shown, error))
    return NULL;
  /* Outer paths first, or they would cover the inner ones. */
  g_array_sort(binds, compare_binds);
  return g_steal_pointer(&binds);
}

gboolean sim_seal(const SimSandboxOptions *options, GArray *parts, GError **error) {
  g_autofree char *working_dir = g_get_current_dir();
  if (!enter_new_root(error) ||
      ((options->flags & SIM_SANDBOX_ROOTLESS) != 0 && !sim_rootless_furnish(error)))
    return FALSE;

  for (guint i = 0; i < parts->len; i++) {
    const Bind *bind = &g_array_index(parts, Bind, i);
    if (!attach(bind))
      return sim_fail_errno(error, errno, "cannot show %s in the sandbox", bind->path);
  }
  if (mount(NULL, "/", NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | PLAIN_DATA, NULL) != 0)
    return sim_fail_errno(error, errno, "cannot make the sandbox's root read-only");
  g_setenv("PWD", chdir(working_dir) == 0 ? working_dir : "/", TRUE);
  g_setenv("TMPDIR", "/tmp", TRUE);
  return raise_loopback(error);
}

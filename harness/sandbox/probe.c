#include "sandbox/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "disk/syscall.h"
#include "sandbox/machine.h"
#include "sandbox/sandbox.h"

/* Returns an errno. The newest system calls that the disk makes are the ones most likely missing.
 */
static int try_calls(G_GNUC_UNUSED SimFuseLink *link, G_GNUC_UNUSED gpointer data) {
  g_auto(SimFd) fd = sim_open_in_root(AT_FDCWD, ".", O_PATH);
  if (fd < 0 && errno != EACCES)
    return errno;
  g_auto(SimFd) clone = sim_mount_clone(AT_FDCWD, "/dev/null", SIM_CLONE_READ_ONLY);
  return clone < 0 ? errno : 0;
}

static gboolean try_sandbox(SimSandboxFlags flags, GError **error) {
  g_autoptr(SimSandbox) sandbox =
      sim_sandbox_start(&(SimSandboxOptions){flags}, try_calls, NULL, error);
  int errnum = 0;
  if (sandbox == NULL || !sim_sandbox_wait(sandbox, &errnum, error))
    return FALSE;
  return errnum == 0 || sim_machine_refused(error, errnum, SIM_NEED_NAMESPACES, "cannot bind");
}

static gboolean try_device(GError **error) {
  g_auto(SimFd) device = open(SIM_FUSE_DEVICE, O_RDWR | O_CLOEXEC);
  return device >= 0 ||
         sim_machine_refused(error, errno, SIM_NEED_DEVICE, "cannot open " SIM_FUSE_DEVICE);
}

gboolean sim_sandbox_can_mount(GError **error) {
  return try_device(error) && try_sandbox(SIM_SANDBOX_PLAIN, error);
}

static void free_check(gpointer data) {
  SimCheck *check = data;
  g_free(check->finding);
  g_free(check->remedy);
  g_free(check);
}

/* Adds a check that found `finding`, unless there is an `error`, which it clears. */
static SimCheck *add_check(GPtrArray *checks, const char *name, const char *finding,
                           GError **error) {
  SimCheck *check = g_new0(SimCheck, 1);
  check->name = name;
  check->status = *error != NULL ? SIM_CHECK_FAILED : SIM_CHECK_OK;
  check->finding = g_strdup(*error != NULL ? (*error)->message : finding);
  char *separator = strstr(check->finding, SIM_REMEDY_SEPARATOR);
  if (separator != NULL) {
    check->remedy = g_strdup(separator + strlen(SIM_REMEDY_SEPARATOR));
    *separator = '\0';
  }
  g_clear_error(error);
  g_ptr_array_add(checks, check);
  return check;
}

GPtrArray *sim_sandbox_check_machine(void) {
  GPtrArray *checks = g_ptr_array_new_with_free_func(free_check);
  GError *error = NULL;
  const char *container = sim_machine_container("/");
  add_check(checks, "container", container != NULL ? container : "none found", &error)->status =
      container != NULL ? SIM_CHECK_NOTE : SIM_CHECK_OK;

  gboolean has_device = try_device(&error);
  add_check(checks, SIM_FUSE_DEVICE, "can be opened", &error);
  gboolean has_namespaces = try_sandbox(SIM_SANDBOX_NO_DISK, &error);
  add_check(checks, "namespaces", geteuid() == 0 ? "work as root" : "work in a user namespace",
            &error);

  if (has_device && has_namespaces) {
    try_sandbox(SIM_SANDBOX_PLAIN, &error);
    add_check(checks, "FUSE disk", "can be mounted", &error);
  } else {
    const char *finding = has_device ? "needs namespaces" : "needs " SIM_FUSE_DEVICE;
    add_check(checks, "FUSE disk", finding, &error)->status = SIM_CHECK_FAILED;
  }
  if (has_namespaces) {
    try_sandbox(SIM_SANDBOX_SEALED | SIM_SANDBOX_NO_DISK, &error);
    add_check(checks, "sealed sandbox", "can be made, as real binaries need", &error);
  } else {
    add_check(checks, "sealed sandbox", "needs namespaces", &error)->status = SIM_CHECK_FAILED;
  }
  return checks;
}

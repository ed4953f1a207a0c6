#include "sandbox/machine.h"

#include <errno.h>

#include "base/error.h"
#include "base/list.h"

/* A file that each kind leaves. */
static const SimPair container_marks[] = {
    {".dockerenv", "Docker"},
    {"run/.containerenv", "Podman"},
    {"var/run/secrets/kubernetes.io", "Kubernetes"},
    {"run/systemd/container", "a system container"},
};

static const struct {
  const char *file;
  const char *value;
  const char *remedy;
} namespace_limits[] = {
    {"proc/sys/user/max_user_namespaces", "0",
     "user namespaces are off: run `sudo sysctl user.max_user_namespaces=15000`, or run as root"},
    {"proc/sys/kernel/unprivileged_userns_clone", "0",
     "user namespaces are for root only: run `sudo sysctl kernel.unprivileged_userns_clone=1`, or "
     "run as root"},
    {"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1",
     "AppArmor limits user namespaces: install stagesim's package or its profile (see install.md), "
     "run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or run as root"},
};

const char *sim_machine_container(const char *root) {
  for (gsize i = 0; i < G_N_ELEMENTS(container_marks); i++) {
    g_autofree char *path = g_build_filename(root, container_marks[i].key, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return container_marks[i].value;
  }
  return NULL;
}

static const char *find_namespace_limit(const char *root) {
  for (gsize i = 0; i < G_N_ELEMENTS(namespace_limits); i++) {
    g_autofree char *path = g_build_filename(root, namespace_limits[i].file, NULL);
    g_autofree char *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL) &&
        strcmp(g_strstrip(text), namespace_limits[i].value) == 0)
      return namespace_limits[i].remedy;
  }
  return NULL;
}

static const char *device_remedy(gboolean contained, int errnum) {
  if (errnum == EACCES)
    return "let everyone open it, as desktops do, with `sudo chmod 666 /dev/fuse`, or run as root";
  if (errnum != ENOENT && errnum != ENODEV && errnum != ENXIO && errnum != EPERM)
    return NULL;
  return contained || errnum == EPERM ? "start the container with `--device /dev/fuse`"
                                      : "load the kernel's module with `sudo modprobe fuse`";
}

const char *sim_machine_remedy(const char *root, SimNeed need, int errnum) {
  gboolean contained = sim_machine_container(root) != NULL;
  if (need == SIM_NEED_DEVICE)
    return device_remedy(contained, errnum);
  if (errnum == ENOSYS)
    return "use Linux 5.12 or later";
  if (errnum != EPERM && errnum != EACCES && errnum != ENOSPC)
    return NULL;
  if (contained && need == SIM_NEED_PROC)
    return "start the container with `--security-opt systempaths=unconfined`, or `--privileged`";
  if (contained)
    return "start the container with `--cap-add SYS_ADMIN --security-opt apparmor=unconfined "
           "--security-opt seccomp=unconfined`, or `--privileged`";
  const char *remedy = find_namespace_limit(root);
  return remedy != NULL ? remedy : "allow user namespaces, or run as root with CAP_SYS_ADMIN";
}

gboolean sim_machine_refused(GError **error, int errnum, SimNeed need, const char *what) {
  const char *remedy = sim_machine_remedy("/", need, errnum);
  if (remedy == NULL)
    return sim_fail_errno(error, errnum, "%s", what);
  return sim_fail(error, SIM_ERROR_FAILED, "%s: %s" SIM_REMEDY_SEPARATOR "%s", what,
                  g_strerror(errnum), remedy);
}

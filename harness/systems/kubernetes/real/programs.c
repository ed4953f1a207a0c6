#include "systems/kubernetes/real/programs.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "process/command.h"
#include "process/output.h"

#define RUNNABLE_RELEASES ">=1.20.0"

typedef struct {
  const char *name;
  gboolean may_be_in_path;
  gboolean optional;
} Program;

static const Program programs[] = {
    {"kubelet"},
    {"kube-apiserver"},
    {"kube-controller-manager"},
    {"etcd", .may_be_in_path = TRUE},
    {"kubectl", .may_be_in_path = TRUE, .optional = TRUE},
};

static gboolean may_be_in_path(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++)
    if (g_str_equal(programs[i].name, name))
      return programs[i].may_be_in_path;
  return FALSE;
}

char *kube_program_path(const char *folder, const char *name) {
  g_autofree char *own = g_build_filename(folder, name, NULL);
  char *found = may_be_in_path(name) && !g_file_test(own, G_FILE_TEST_EXISTS)
                    ? g_find_program_in_path(name)
                    : NULL;
  return found != NULL ? found : g_steal_pointer(&own);
}

GStrv kube_list_programs(const char *folder) {
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autofree char *path = kube_program_path(folder, programs[i].name);
    g_autofree char *target = realpath(path, NULL);
    if (target != NULL)
      g_strv_builder_add(paths, path);
    /* A link in a folder that the sandbox shows anyway stays a link. */
    if (target != NULL && !g_str_equal(target, path))
      g_strv_builder_add(paths, target);
  }
  return g_strv_builder_end(paths);
}

static gboolean check_program(const char *folder, const Program *program, GError **error) {
  g_autofree char *path = kube_program_path(folder, program->name);
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return access(path, X_OK) == 0 || sim_fail_errno(error, errno, "cannot run %s", path);
  g_autofree char *nested = g_build_filename(folder, "bin", program->name, NULL);
  if (g_file_test(nested, G_FILE_TEST_IS_REGULAR))
    return sim_fail(error, SIM_ERROR_FAILED, "%s has no %s; give %s/bin, which does", folder,
                    program->name, folder);
  return sim_fail(error, SIM_ERROR_FAILED, "%s has no %s%s", folder, program->name,
                  program->may_be_in_path ? ", and there is none in PATH" : "");
}

static gboolean check_folder(const char *folder, GError **error) {
  if (access(folder, F_OK) != 0)
    return sim_fail_errno(error, errno, "cannot use %s", folder);
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return sim_fail(error, SIM_ERROR_FAILED,
                    "%s is not a folder; give the one that holds kubelet, kube-apiserver and "
                    "kube-controller-manager",
                    folder);
  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++)
    if (!programs[i].optional && !check_program(folder, &programs[i], error))
      return FALSE;
  return TRUE;
}

gboolean kube_probe(const char *folder, SimVersion *out_version, GError **error) {
  if (!check_folder(folder, error))
    return FALSE;
  g_autofree char *kubelet = kube_program_path(folder, "kubelet");
  g_autofree char *target = realpath(kubelet, NULL);
  SimCommand command = {.arguments =
                            (const char *[]){target != NULL ? target : kubelet, "--version", NULL},
                        .variable = KUBE_NO_CLOUD_LOOKUPS,
                        .rootless = TRUE};
  g_autofree char *output = sim_command_output(&command, error);
  if (output == NULL)
    return FALSE;

  if (!sim_find_version(output, "^Kubernetes v(\\d+\\.\\d+\\.\\d+)", out_version)) {
    g_autofree char *tail = sim_text_tail(output);
    return sim_fail(error, SIM_ERROR_FAILED,
                    "%s is not a kubelet that can run here. Asked for its version, it printed:%s",
                    kubelet, tail);
  }
  return sim_range_contains(RUNNABLE_RELEASES, out_version) ||
         sim_fail(error, SIM_ERROR_FAILED, "%s is Kubernetes %s, and only %s can be run", kubelet,
                  out_version->text, RUNNABLE_RELEASES);
}

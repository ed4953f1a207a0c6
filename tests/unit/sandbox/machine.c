#include <criterion/criterion.h>
#include <errno.h>
#include <glib/gstdio.h>

#include "sandbox/machine.h"
#include "sandbox/probe.h"
#include "support/sandboxed.h"

/* The remedy on a machine whose only notable file is `file`. */
static const char *remedy_with(const char *file, const char *text, SimNeed need, int errnum) {
  g_autofree char *root = g_dir_make_tmp("stagesim-test-XXXXXX", NULL);
  g_autofree char *path = g_build_filename(root, file, NULL);
  g_autofree char *dir = g_path_get_dirname(path);
  cr_assert(g_mkdir_with_parents(dir, 0700) == 0 && g_file_set_contents(path, text, -1, NULL));
  const char *remedy = sim_machine_remedy(root, need, errnum);
  for (; strlen(path) >= strlen(root); *strrchr(path, '/') = '\0')
    cr_assert_eq(g_remove(path), 0);
  return remedy != NULL ? remedy : "none";
}

Test(machine, suits_the_remedy_to_the_cause) {
  const char *apparmor = "proc/sys/kernel/apparmor_restrict_unprivileged_userns";
  const struct {
    const char *file;
    const char *text;
    SimNeed need;
    int errnum;
    const char *remedy;
  } cases[] = {
      {"other", "", SIM_NEED_DEVICE, EACCES, "chmod 666 /dev/fuse"},
      {"other", "", SIM_NEED_DEVICE, ENOENT, "modprobe fuse"},
      {".dockerenv", "", SIM_NEED_DEVICE, ENOENT, "--device /dev/fuse"},
      {"run/.containerenv", "", SIM_NEED_NAMESPACES, EPERM, "--cap-add SYS_ADMIN"},
      {".dockerenv", "", SIM_NEED_PROC, EPERM, "systempaths=unconfined"},
      {apparmor, "1\n", SIM_NEED_NAMESPACES, EACCES, "apparmor_restrict_unprivileged_userns=0"},
      {apparmor, "0\n", SIM_NEED_NAMESPACES, EPERM, "allow user namespaces"},
      {"proc/sys/user/max_user_namespaces", "0\n", SIM_NEED_NAMESPACES, ENOSPC,
       "namespaces are off"},
      {"proc/sys/kernel/unprivileged_userns_clone", "0\n", SIM_NEED_NAMESPACES, EPERM, "clone=1"},
      {"other", "", SIM_NEED_NAMESPACES, ENOSYS, "Linux 5.12"},
      {apparmor, "1\n", SIM_NEED_NAMESPACES, ENOMEM, "none"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *remedy = remedy_with(cases[i].file, cases[i].text, cases[i].need, cases[i].errnum);
    cr_expect_not_null(strstr(remedy, cases[i].remedy), "case %u: %s", i, remedy);
  }
}

Test(machine, finds_no_fault_where_sandboxes_work, .init = test_need_sandbox) {
  g_autoptr(GPtrArray) checks = sim_sandbox_check_machine();
  cr_assert_eq(checks->len, 5);
  for (guint i = 0; i < checks->len; i++) {
    const SimCheck *check = checks->pdata[i];
    cr_expect_neq(check->status, SIM_CHECK_FAILED, "%s: %s", check->name, check->finding);
  }
}

#include "support/sandboxed.h"

#include <criterion/criterion.h>

#include "sandbox/probe.h"

void test_unavailable(const char *reason) {
  const char *no_skip = g_getenv("STAGESIM_TEST_NO_SKIP");
  cr_assert(no_skip == NULL || *no_skip == '\0', "cannot run: %s", reason);
  cr_skip_test("%s", reason);
}

void test_need_sandbox(void) {
  g_autoptr(GError) error = NULL;
  if (!sim_sandbox_can_mount(&error))
    test_unavailable(error->message);
}

void test_run_sandboxed(const SimSandboxOptions *options, SimSandboxFunc func, gpointer data) {
  test_need_sandbox();
  g_autoptr(GError) error = NULL;
  g_autoptr(SimSandbox) sandbox = sim_sandbox_start(options, func, data, &error);
  int status = -1;
  cr_assert(sandbox != NULL && sim_sandbox_wait(sandbox, &status, &error), "%s", error->message);
  cr_assert_eq(status, 0);
}

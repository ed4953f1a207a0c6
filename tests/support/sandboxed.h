/* For tests that run code in a sandbox. Criterion cannot see into one, so that code checks with
 * g_assert_*(), which says what failed and ends the process. */
#pragma once

#include "sandbox/sandbox.h"

/* Skips the test for the reason given, or fails it where skipping is forbidden, as in CI. */
void test_unavailable(const char *reason);

/* Does that unless FUSE can be mounted. */
void test_need_sandbox(void);

/* Runs `func` in a sandbox, and fails the test unless it returns 0. */
void test_run_sandboxed(const SimSandboxOptions *options, SimSandboxFunc func, gpointer data);

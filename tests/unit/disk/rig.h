/* A disk with two nodes and two volumes, and ways to run a test on a fiber beside it. */
#pragma once

#include <criterion/criterion.h>
#include <errno.h>

#include "disk/root.h"

typedef struct {
  SimSched *sched;
  SimScope *scope;
  SimDisk *disk;
  SimRoot *roots[2];       /* "n1" and "n2". */
  SimContents *volumes[2]; /* Empty. */
  gpointer data;
} Rig;

typedef void (*RigFunc)(Rig *rig);

/* Runs `func` in this process, on FUSE if there is a link. */
void rig_run(SimFuseLink *link, SimClock clock, RigFunc func, gpointer data);

void rig_run_sandboxed(SimClock clock, RigFunc func);

/* Each defines a test whose body has `rig`, and checks with g_assert_*(). */
#define FUSE_TEST(suite, name, clock)                                                              \
  static void suite##_##name##_body(Rig *rig);                                                     \
  Test(suite, name##_on_fuse, .timeout = 120) {                                                    \
    rig_run_sandboxed(clock, suite##_##name##_body);                                               \
  }                                                                                                \
  static void suite##_##name##_body(Rig *rig)

#define DISK_TEST(suite, name)                                                                     \
  static void suite##_##name##_in_both(Rig *rig);                                                  \
  Test(suite, name##_in_memory) {                                                                  \
    rig_run(NULL, SIM_CLOCK_VIRTUAL, suite##_##name##_in_both, NULL);                              \
  }                                                                                                \
  Test(suite, name##_on_fuse, .timeout = 120) {                                                    \
    rig_run_sandboxed(SIM_CLOCK_VIRTUAL, suite##_##name##_in_both);                                \
  }                                                                                                \
  static void suite##_##name##_in_both(Rig *rig)

#define assert_errno(call, errnum) g_assert_cmpstr(g_strerror(call), ==, g_strerror(errnum))
#define assert_ok(call) assert_errno(call, 0)

/* Checks the text that a function returns, and frees it. */
#define assert_text(call, expected)                                                                \
  G_STMT_START {                                                                                   \
    g_autofree char *text = (call);                                                                \
    g_assert_cmpstr(text, ==, expected);                                                           \
  }                                                                                                \
  G_STMT_END

/* Makes the directory and mounts the volume on it. */
void rig_stage(Rig *rig, guint root, guint volume, const char *path);

/* Arms a fault, on every operation unless it names some, and returns its ID. */
guint rig_break(Rig *rig, SimDiskFault fault);
void rig_heal(Rig *rig, guint fault);

/* The file's contents, or the errno's name. */
char *rig_read(SimRoot *root, const char *path);

/* Every mount, sorted, such as "0:stage=1 1:own=-": the root, the path and the volume. */
char *rig_mounts(Rig *rig);

/* Sorts the strings and joins them with spaces. */
char *rig_join_sorted(GPtrArray *strings);

/* From a command line to the tasks that it asks for, and the way to run them. */
#pragma once

#include "batch/batch.h"
#include "batch/plan.h"
#include "cli/args.h"

typedef struct {
  const CliArgs *args;
  SimArena *arena;
  const char *const *paths; /* The operands, or else the library. NULL-terminated. */
  SimSuite *suite;
  SimSelection selection;
  const SimDriver *driver; /* Of every task. */
  SimTasks tasks;          /* Models are on the memory disk until cli_plan_choose_disk(). */
  SimBatchOptions options; /* Without callbacks. */
} CliPlan;

/* Reads whichever options of cli/options.h the command has, validates every file under `paths`,
 * or in the library if that is empty, asks binaries for their versions, and selects. Borrows both.
 */
CliPlan *cli_plan_new(const CliArgs *args, const char *const *paths, GError **error);
void cli_plan_free(CliPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliPlan, cli_plan_free)

/* Puts the model tasks on the disk that --disk names. Without it that is FUSE, or memory with a
 * notice where FUSE cannot be mounted. */
void cli_plan_choose_disk(CliPlan *plan);

/* Whether any system's binary was given to be tested. */
gboolean cli_tests_binaries(const CliArgs *args);

/* For a command that works on only one disk: fails if --disk names the other. */
gboolean cli_require_disk(const CliArgs *args, const char *disk, GError **error);

/* Returns the shell command that makes `result` again. It lives as long as the plan. */
const char *cli_plan_replay(const CliPlan *plan, const SimTask *task, const SimResult *result);

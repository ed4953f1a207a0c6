/* The options that several commands share. */
#pragma once

#include "cli/command.h"
#include "systems/all.h"

/* Loops over the systems that have binaries. */
#define CLI_EACH_REAL_SYSTEM(system)                                                               \
  for (const SimSystem *const *system = cli_next_real_system(sim_all_systems()); *system != NULL;  \
       system = cli_next_real_system(system + 1))

const SimSystem *const *cli_next_real_system(const SimSystem *const *system);

/* What runs, and on what; see cli/plan.h. The two for binaries are patterns. */
extern const CliOption cli_option_target, cli_option_binary, cli_option_old_binary,
    cli_option_filter, cli_option_tag, cli_option_document, cli_option_shard;

/* In place of cli_option_filter, for a command that only looks for scenarios. */
extern const CliOption cli_option_search;

/* Returns a new list with "nomad@" and its newest release, and so for each model. */
GStrv cli_newest_targets(void);

/* The user's own driver; see cli/driver.h. */
extern const CliOption cli_option_driver;

/* How it runs. */
extern const CliOption cli_option_disk, cli_option_seed, cli_option_repeat, cli_option_jobs,
    cli_option_timeout, cli_option_logs, cli_option_fail_on_known, cli_option_allow_fixed,
    cli_option_no_skip;

/* How it is reported; see cli/reporter.h. */
extern const CliOption cli_option_verbose, cli_option_json, cli_option_junit, cli_option_tap,
    cli_option_html, cli_option_github;

#define CLI_SELECTION_OPTIONS                                                                      \
  &cli_option_filter, &cli_option_tag, &cli_option_document, &cli_option_shard
#define CLI_BATCH_OPTIONS                                                                          \
  &cli_option_seed, &cli_option_repeat, &cli_option_jobs, &cli_option_timeout, &cli_option_logs
#define CLI_REPORT_OPTIONS                                                                         \
  &cli_option_verbose, &cli_option_json, &cli_option_junit, &cli_option_tap, &cli_option_html,     \
      &cli_option_github

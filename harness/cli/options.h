/* The options that several commands share. */
#pragma once

#include "cli/command.h"

/* What runs, and on what; see cli/plan.h. */
extern const CliOption cli_option_target, cli_option_nomad, cli_option_old_nomad, cli_option_filter,
    cli_option_tag, cli_option_document, cli_option_shard;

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

#include "cli/options.h"

GStrv cli_newest_targets(void) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (const SimSystem *const *system = sim_all_systems(); *system != NULL; system++) {
    const SimDialect *dialect = (*system)->dialect;
    g_autofree char *target = g_strdup_printf("%s@%s", dialect->name, dialect->newest);
    if ((*system)->model != NULL)
      g_strv_builder_add(words, target);
  }
  return g_strv_builder_end(words);
}

static GStrv disks(void) {
  return g_strsplit("fuse memory", " ", -1);
}

const CliOption cli_option_target = {
    "target", "SYSTEM@VERSION",
    "Test this modelled version, such as nomad@1.9.7, instead of the file's. Selects only that "
    "system's scenarios",
    .repeatable = TRUE, .completion.words = cli_newest_targets};
const CliOption cli_option_binary = {
    "{option}",
    "{operand}",
    "Test this real {what} instead of the file's versions. Selects only {title} scenarios",
    .repeatable = TRUE,
    .completion.files = TRUE,
    .per_system = TRUE};
const CliOption cli_option_old_binary = {
    "old-{option}",
    "{operand}",
    "Use this {what}, which is not under test, for nodes pinned to its release",
    .repeatable = TRUE,
    .completion.files = TRUE,
    .per_system = TRUE};
const CliOption cli_option_driver = {
    "driver", "FILE",
    "Use the real CSI driver that this file describes, instead of the simulated one",
    .completion.files = TRUE};
const CliOption cli_option_filter = {
    "filter", "REGEX",
    "Select scenarios whose name or file path matches; if none does, those that list finds"};
const CliOption cli_option_search = {
    "filter", "REGEX",
    "Select scenarios whose name, file path, description, link, symptom or error text matches"};
const CliOption cli_option_tag = {"tag", "TAG", "Select scenarios that have any of the tags given",
                                  .repeatable = TRUE};
const CliOption cli_option_document = {"document", "N",
                                       "Select only the Nth scenario of each file, from 1"};
const CliOption cli_option_shard = {
    "shard", "I/N", "Deal the selected runs into N parts, and take the Ith, from 1"};

const CliOption cli_option_disk = {
    "disk", "fuse|memory",
    "The disk of model runs (default: fuse where it can be mounted, else memory)",
    .completion.words = disks};
const CliOption cli_option_seed = {
    "seed", "N", "Run the one schedule with this seed, where a model would otherwise try many"};
const CliOption cli_option_repeat = {
    "repeat", "N", "Make each run N times, with seeds counting up, and report the worst"};
const CliOption cli_option_jobs = {
    "jobs", "N",
    "Make N runs at a time (default: one per core; with real binaries 12 per core, as memory "
    "allows)"};
const CliOption cli_option_timeout = {
    "timeout", "DURATION",
    "End a run in error after this long, or never if 0 (default: 2m on a model, 10m on a binary)"};
const CliOption cli_option_logs = {
    "logs", "DIR",
    "Keep the agent and driver logs of failed runs here (default: the temporary directory)",
    .completion.files = TRUE};
const CliOption cli_option_fail_on_known = {"fail-on-known", NULL,
                                            "Count a reproduced bug as a failure"};
const CliOption cli_option_allow_fixed = {"allow-fixed", NULL,
                                          "Do not count a fixed bug as a failure"};
const CliOption cli_option_no_skip = {"no-skip", NULL,
                                      "Count a skip for a missing binary as a failure"};

const CliOption cli_option_verbose = {"verbose", NULL,
                                      "Show every run's whole timeline, and its warnings"};
const CliOption cli_option_json = {"json", "FILE", "Write a JSON report; - is standard output",
                                   .completion.files = TRUE};
const CliOption cli_option_junit = {"junit", "FILE", "Write a JUnit XML report",
                                    .completion.files = TRUE};
const CliOption cli_option_tap = {"tap", "FILE", "Write a TAP report", .completion.files = TRUE};
const CliOption cli_option_html = {"html", "FILE", "Write a self-contained HTML report",
                                   .completion.files = TRUE};
const CliOption cli_option_github = {
    "github", NULL, "Print GitHub annotations for failures (default: on in GitHub Actions)"};

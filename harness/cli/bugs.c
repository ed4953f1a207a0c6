#include "report/bugs.h"
#include "base/error.h"
#include "batch/plan.h"
#include "cli/args.h"
#include "cli/console.h"
#include "cli/library.h"
#include "cli/options.h"
#include "cli/output.h"
#include "systems/all.h"

static const CliOption option_to = {
    "to", "VERSION",
    "Group the bugs by what an upgrade to this release does to them, and add its hazards"};

/* Spells the release out, so that nobody takes "1.7" for the whole line. "27" is 27.0.0. */
static gboolean read_release(const char *text, SimTarget *out, GError **error) {
  const char *at = strchr(text, '@');
  gboolean bare_major =
      at != NULL && g_ascii_string_to_unsigned(at + 1, 10, 0, G_MAXUINT, NULL, NULL);
  g_autofree char *whole = g_strconcat(text, bare_major ? ".0" : "", NULL);
  if (!sim_release_parse(sim_all_systems(), whole, out, error))
    return FALSE;
  SimVersion *version = &out->version;
  if (strchr(version->text, '.') == strrchr(version->text, '.'))
    g_snprintf(version->text, sizeof version->text, "%u.%u.0", version->major, version->minor);
  return TRUE;
}

static gboolean read_to(const CliArgs *args, const SimTarget *from, SimTarget *to, GError **error) {
  const char *text = cli_args_text(args, &option_to);
  const SimDialect *dialect = from->system->dialect;
  if (text == NULL)
    return TRUE;
  g_autofree char *whole =
      strchr(text, '@') != NULL ? g_strdup(text) : g_strdup_printf("%s@%s", dialect->name, text);
  if (!read_release(whole, to, error))
    return cli_blame_option(&option_to, error);
  if (to->system != from->system || sim_version_compare(&to->version, &from->version) <= 0)
    return sim_fail(error, SIM_ERROR_INVALID, "--to: %s is no upgrade from %s %s", text,
                    dialect->title, from->version.text);
  return TRUE;
}

/* Says how far the library can speak for the release, or fails if it cannot. */
static gboolean check_coverage(const SimTarget *target, GError **error) {
  if (target->system == NULL || target->system->model == NULL)
    return TRUE;
  const SimDialect *dialect = target->system->dialect;
  SimTarget modelled;
  if (!sim_target_for_binary(target->system, &target->version, &modelled, error))
    return FALSE;
  g_autofree char *caveat =
      sim_version_compare(&modelled.version, &target->version) == 0
          ? sim_release_caveat(dialect, &target->version)
          : g_strdup_printf("the library ends at %s %s, so %s is taken to have the same bugs",
                            dialect->title, modelled.version.text, target->version.text);
  if (caveat != NULL)
    cli_notice("%s", caveat);
  return TRUE;
}

static gboolean print_listing(const SimBugListing *listing, const char *library,
                              const CliOutput *json, GError **error) {
  FILE *stream = json != NULL && cli_output_is_stdout(json) ? stderr : stdout;
  g_autoptr(GString) text = g_string_new(NULL);
  sim_terminal_bugs(text, listing, library, cli_wants_colour(stream));
  fputs(text->str, stream);
  if (json == NULL)
    return TRUE;
  sim_report_bugs_json(g_string_truncate(text, 0), listing);
  return cli_output_write(json, text, error);
}

static gboolean bugs(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  SimTarget from;
  SimTarget to = {0};
  if (!read_release(args->operands[0], &from, error) || !read_to(args, &from, &to, error) ||
      !check_coverage(&from, error) || !check_coverage(&to, error))
    return FALSE;
  const char *json_path = cli_args_text(args, &cli_option_json);
  g_autoptr(CliOutput) json = json_path != NULL ? cli_output_new(json_path, error) : NULL;
  if (json_path != NULL && json == NULL)
    return cli_blame_option(&cli_option_json, error);

  g_autofree char *library = NULL;
  g_autoptr(SimSuite) suite =
      cli_suite_load((const char *const *)args->operands + 1, NULL, &library, error);
  g_autoptr(SimCatalog) catalog = suite != NULL ? sim_catalog_new(suite, error) : NULL;
  if (catalog == NULL)
    return FALSE;
  g_autoptr(SimBugListing) listing =
      sim_bug_listing_new(catalog, from.system->dialect, &from.version, &to.version);
  return print_listing(listing, library, json, error);
}

const CliCommand cli_bugs_command = {
    .name = "bugs",
    .operands = "SYSTEM@VERSION [PATH...]",
    .min_operands = 1,
    .max_operands = CLI_MANY,
    .completion.words = cli_newest_targets,
    .summary = "List the known bugs of a release, or what an upgrade changes",
    .about = "Lists the bugs that the library, or the scenarios given, record for a release, worst "
             "harm first: data (lost, corrupted or exposed), outage, leak, minor. Each has the "
             "first public release that fixes it, its link, and a workaround where a scenario "
             "shows one to work. Nothing is run.",
    .example = "bugs nomad@1.7.7 --to 1.11.3",
    .options = CLI_OPTIONS(&option_to, &cli_option_json),
    .run = bugs,
};

#include "cli/explore_output.h"

#include "cli/console.h"
#include "explore/real/follow_up.h"

/* Off a terminal, as in the log of a CI job, a search on real code writes a line this often. */
#define LOG_INTERVAL (30 * SIM_SECOND)

static void show_model_progress(const SimExploration *so_far, guint faults) {
  fprintf(stderr, "%u finding%s, ", so_far->findings->len, cli_plural(so_far->findings->len));
  if (so_far->covered < faults)
    fprintf(stderr, "trying %u disturbance%s", so_far->covered + 1,
            cli_plural(so_far->covered + 1));
  else
    fputs("searching at random", stderr);
}

static void show_real_progress(const SimExploration *so_far) {
  if (so_far->runs == 0)
    fputs("making the clean run", stderr);
  else
    fprintf(stderr, "%u finding%s, %u of %u disturbances tried", so_far->sighted,
            cli_plural(so_far->sighted), so_far->tried, so_far->planned);
}

void cli_explore_show_progress(const SimExploration *so_far, gpointer data) {
  CliExploreProgress *progress = data;
  gboolean on_terminal = cli_is_terminal(stderr);
  if (!on_terminal &&
      (!progress->on_real_code || so_far->elapsed < progress->shown_at + LOG_INTERVAL))
    return;
  progress->shown_at = so_far->elapsed;
  fprintf(stderr, "%s%ds, %" G_GUINT64_FORMAT " runs, ", on_terminal ? CLI_ERASE_LINE : "  ",
          (int)(so_far->elapsed / SIM_SECOND), so_far->runs);
  if (progress->on_real_code)
    show_real_progress(so_far);
  else
    show_model_progress(so_far, progress->faults);
  fputc(on_terminal ? ' ' : '\n', stderr);
}

void cli_explore_print_coverage(const SimExploration *exploration,
                                const SimExploreOptions *options) {
  guint covered = exploration->covered;
  if (covered == options->faults)
    printf("  Covered the space: every run with up to %u disturbance%s%s", covered,
           cli_plural(covered), exploration->planned > 0 ? " that could matter" : "");
  else
    printf("  %s among the runs with %u disturbance%s",
           exploration->signal != 0 || exploration->failure != NULL ? "Interrupted"
                                                                    : "Ran out of time",
           covered + 1, cli_plural(covered + 1));
  if (exploration->tried < exploration->planned)
    printf(", after %u of %u", exploration->tried, exploration->planned);
  if (options->n_shards > 1)
    printf(", in shard %u/%u", options->shard + 1, options->n_shards);
  printf(".\n  %" G_GUINT64_FORMAT " runs in %.1fs", exploration->runs,
         (double)exploration->elapsed / SIM_SECOND);
  if (exploration->errors > 0)
    printf(", of which %" G_GUINT64_FORMAT " ended in error", exploration->errors);
  puts(".");
  fflush(stdout);
}

static void print_file(const CliFindingFile *file) {
  const SimFinding *finding = file->finding;
  g_autofree char *phrase = sim_disturbance_kinds_phrase(finding->group.kinds);
  printf("  %s after %s, in %u step%s", sim_name_of(&sim_rule_names, finding->group.rule), phrase,
         finding->n_steps, cli_plural(finding->n_steps));
  if (finding->seed != 0)
    printf(", with --seed %" G_GUINT64_FORMAT, finding->seed);
  else if (sim_finding_is_race(finding) || finding->n_runs <= SIM_FOLLOW_UP_REPEATS)
    printf(", in %u of %u run%s", finding->n_showing, finding->n_runs, cli_plural(finding->n_runs));
  if (file->mark != NULL)
    printf(": %s", file->mark);
  cli_print(stdout, "\n    %s\n", file->path);
}

static void print_error(const CliFindingFile *file) {
  g_autofree char *phrase = sim_disturbance_kinds_phrase(file->finding->group.kinds);
  cli_print(stdout, "  after %s: %s\n    %s\n", phrase, file->finding->error, file->path);
}

typedef enum {
  CERTAINTIES,
  RACES,
  ERRORS
} Section;

static Section section_of(const SimFinding *finding) {
  if (finding->error != NULL)
    return ERRORS;
  return sim_finding_is_race(finding) ? RACES : CERTAINTIES;
}

/* Returns how many files the section has. */
static guint print_section(CliFindingFiles files, Section section, const char *heading) {
  guint count = 0;
  SIM_EACH (file, files) {
    if (section_of(file->finding) != section)
      continue;
    if (count++ == 0)
      fputs(heading, stdout);
    (section == ERRORS ? print_error : print_file)(file);
  }
  return count;
}

void cli_explore_print_findings(CliFindingFiles files) {
  guint findings = print_section(files, CERTAINTIES, "\n");
  guint races = print_section(files, RACES, "\n  Races, which show only in some runs:\n");
  print_section(files, ERRORS, "\n  Runs that ended in error:\n");
  guint confirmed = 0;
  guint replayed = 0;
  SIM_EACH (file, files) {
    replayed += file->mark != NULL;
    confirmed += g_strcmp0(file->mark, "confirmed") == 0;
  }
  printf("%s  %u finding%s", files.len > 0 ? "\n" : "", findings, cli_plural(findings));
  if (races > 0)
    printf(" and %u race%s", races, cli_plural(races));
  if (replayed > 0)
    printf(", of which the binary confirmed %u", confirmed);
  puts(".");
  fflush(stdout);
}

#include "batch/plan.h"
#include "cli/args.h"
#include "cli/console.h"
#include "scenario/releases.h"
#include "systems/all.h"

#define DETAIL_COLUMN 6

static GStrv system_names(void) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const SimDialect *const *dialect = sim_all_dialects(); *dialect != NULL; dialect++)
    g_strv_builder_add(names, (*dialect)->name);
  return g_strv_builder_end(names);
}

/* With a `version`, also says whether the switch is on there. */
static void print_switch(const SimDialect *dialect, const SimSwitch *entry,
                         const SimVersion *version) {
  const char *state = "";
  if (version != NULL)
    state =
        entry->releases != NULL && sim_range_contains(entry->releases, version) ? "on   " : "off  ";
  printf("  %-28s %s%s\n", entry->name, state,
         entry->releases != NULL ? entry->releases : "only when a scenario turns it on");
  cli_print_filled(stdout, entry->about, 0, DETAIL_COLUMN);
  g_autofree char *starts = sim_range_format_starts(dialect, entry->releases);
  if (entry->releases != NULL && strstr(starts, SIM_ENTERPRISE_MARK) != NULL)
    printf("%*sFrom %s\n", DETAIL_COLUMN, "", starts);
  if (entry->link != NULL)
    cli_print_filled(stdout, entry->link, 0, DETAIL_COLUMN);
}

static void print_system(const SimSystem *system, const SimVersion *version) {
  const SimDialect *dialect = system->dialect;
  printf("%s: %s %s to %s\n", dialect->name, dialect->title, dialect->oldest, dialect->newest);
  printf("Modelled releases: %s\n", system->model != NULL ? dialect->releases : "none");
  printf("Real binaries: %s\n", system->real != NULL ? "yes" : "no");
  if (dialect->compared != NULL)
    printf("Compared with binaries: %s\n", dialect->compared);
  g_autofree char *caveat =
      version != NULL && !system->tests_driver ? sim_release_caveat(dialect, version) : NULL;
  if (caveat != NULL)
    printf("Note: %s\n", caveat);
  if (dialect->switches.len > 0)
    printf("\nSwitches%s%s:\n", version != NULL ? " on " : "",
           version != NULL ? version->text : "");
  SIM_EACH (entry, dialect->switches)
    print_switch(dialect, entry, version);
  if (dialect->metrics.len > 0)
    puts("\nMetrics:");
  SIM_EACH (metric, dialect->metrics) {
    printf("  %s\n", metric->name);
    cli_print_filled(stdout, metric->about, 0, DETAIL_COLUMN);
  }
}

static void print_all(void) {
  for (const SimSystem *const *system = sim_all_systems(); *system != NULL; system++) {
    print_system(*system, NULL);
    if (system[1] != NULL)
      putchar('\n');
  }
}

static gboolean versions(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  const char *name = args->operands[0];
  if (name == NULL) {
    print_all();
    return TRUE;
  }
  if (strchr(name, '@') != NULL) {
    SimTarget target;
    if (!sim_target_parse(sim_all_systems(), name, &target, error))
      return FALSE;
    print_system(target.system, &target.version);
    return TRUE;
  }
  const SimSystem *system = sim_all_systems_find(name);
  if (system == NULL) {
    g_auto(GStrv) names = system_names();
    return cli_fail_unknown("system", name, names, "stagesim versions", error);
  }
  print_system(system, NULL);
  return TRUE;
}

const CliCommand cli_versions_command = {
    .name = "versions",
    .operands = "[SYSTEM[@VERSION]]",
    .max_operands = 1,
    .completion.words = system_names,
    .summary = "List the modelled releases and their switches",
    .about = "Lists each system's modelled releases, its behaviour switches with the releases that "
             "have them, and its metrics. With a version, also says which switches are on there.",
    .example = "versions nomad@1.7.7",
    .run = versions,
};

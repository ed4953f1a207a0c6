#include "batch/binaries.h"
#include "cli/args.h"
#include "cli/console.h"
#include "cli/library.h"
#include "cli/options.h"
#include "sandbox/probe.h"

#define DETAIL_COLUMN 24

static const CliOption option_binary = {
    "{option}",
    "{operand}",
    "Check this {what} (default: the {program} in PATH, if any)",
    .repeatable = TRUE,
    .completion.files = TRUE,
    .per_system = TRUE};

static void say(SimCheckStatus status, const char *subject, const char *finding) {
  static const char *const marks[] = {
      [SIM_CHECK_OK] = "ok", [SIM_CHECK_NOTE] = "note", [SIM_CHECK_FAILED] = "FAIL"};
  cli_print_filled(stdout, finding, printf("%-5s %s", marks[status], subject), DETAIL_COLUMN);
  fflush(stdout);
}

static gboolean check_machine(void) {
  g_autoptr(GPtrArray) checks = sim_sandbox_check_machine();
  gboolean well = TRUE;
  for (guint i = 0; i < checks->len; i++) {
    const SimCheck *check = checks->pdata[i];
    say(check->status, check->name, check->finding);
    if (check->remedy != NULL)
      cli_print_filled(stdout, check->remedy, printf("%-5s %s", "", "  to mend:"), DETAIL_COLUMN);
    well = well && check->status != SIM_CHECK_FAILED;
  }
  say(SIM_CHECK_OK, "memory disk", "models can always run, with --disk memory");
  return well;
}

/* Returns a new string with what the system's option would name, or NULL. */
static char *find_in_path(const SimRealEngine *real) {
  g_autofree char *program = g_find_program_in_path(real->program);
  return program != NULL && real->takes_folder ? g_path_get_dirname(program)
                                               : g_steal_pointer(&program);
}

/* Only a binary that the user named has to work. */
static gboolean check_binaries(const CliArgs *args, const SimSystem *system) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const CliOption *option = cli_option_for(&option_binary, system);
  const char *const *named = cli_args_list(args, option);
  const char *title = system->dialect->title;
  const char *subject = sim_arena_printf(arena, "%s binary", title);
  g_autofree char *in_path = find_in_path(system->real);
  if (named == NULL && in_path == NULL) {
    say(SIM_CHECK_NOTE, subject,
        sim_arena_printf(arena, "none in PATH; check one with --%s %s", option->name,
                         option->value));
    return TRUE;
  }
  SimProbedBinaries candidates = {0};
  sim_binaries_probe(arena, system, named != NULL ? named : (const char *[]){in_path, NULL}, NULL,
                     &candidates);
  gboolean well = TRUE;
  SIM_EACH (candidate, candidates) {
    if (candidate->problem == NULL)
      say(SIM_CHECK_OK, subject,
          sim_arena_printf(arena, "%s is %s %s", candidate->given, title,
                           candidate->binary.version.text));
    else
      say(named != NULL ? SIM_CHECK_FAILED : SIM_CHECK_NOTE, subject, candidate->problem);
    well = well && candidate->problem == NULL;
  }
  return well || named == NULL;
}

static gboolean doctor(const CliArgs *args, int *out_status, GError **error G_GNUC_UNUSED) {
  gboolean machine_is_well = check_machine();
  gboolean binaries_are_well = TRUE;
  CLI_EACH_REAL_SYSTEM (system)
    if (!check_binaries(args, *system))
      binaries_are_well = FALSE;
  g_autofree char *library = cli_library_find(NULL);
  say(library != NULL ? SIM_CHECK_OK : SIM_CHECK_NOTE, "library",
      library != NULL ? library : "not found");
  *out_status = machine_is_well && binaries_are_well ? CLI_EXIT_OK : CLI_EXIT_MACHINE;
  return TRUE;
}

const CliCommand cli_doctor_command = {
    .name = "doctor",
    .summary = "Say what this machine can run, and how to mend the rest",
    .about = "Starts each kind of sandbox, and looks at /dev/fuse, the limits on user namespaces, "
             "the container if there is one, and Nomad and Kubernetes binaries. The exit status is "
             "3 if a "
             "sandbox, or a binary that was named, does not work.",
    .example = "doctor --nomad ./bin/nomad",
    .options = CLI_OPTIONS(&option_binary),
    .run = doctor,
};

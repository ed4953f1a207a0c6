#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"
#include "cli/args.h"
#include "cli/console.h"
#include "cli/usage.h"

/* Undoes what a careless parent can leave behind. With SIGCHLD ignored no child can be waited for,
 * and with a standard descriptor closed, the next pipe would take its place. */
static void tidy_inheritance(void) {
  signal(SIGCHLD, SIG_DFL);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl(fd, F_GETFD) < 0)
      open("/dev/null", O_RDONLY);
}

G_STATIC_ASSERT(SIM_EXIT_OUT_OF_MEMORY == CLI_EXIT_MACHINE);

static gboolean dispatch(const char *const *argv, int *out_status, GError **error) {
  if (strcmp(argv[1], "--version") == 0) {
    puts("stagesim " STAGESIM_VERSION);
    return TRUE;
  }
  gboolean is_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
  const CliCommand *command = cli_command_find(is_help ? "help" : argv[1], error);
  g_autoptr(CliArgs) args =
      command != NULL ? cli_args_parse(argv[0], command, argv + 2, error) : NULL;
  if (args == NULL)
    return FALSE;
  if (!args->help)
    return command->run(args, out_status, error);
  cli_usage_print(stdout, command);
  return TRUE;
}

static gboolean flush_output(GError **error) {
  if (fflush(stdout) != 0)
    return sim_fail_errno(error, errno, "cannot write to standard output");
  return !ferror(stdout) || sim_fail(error, SIM_ERROR_FAILED, "cannot write to standard output");
}

int cli_main(int argc, char **argv) {
  if (argc < 2) {
    cli_usage_print(stderr, NULL);
    return CLI_EXIT_USAGE;
  }
  tidy_inheritance();
  sim_raise_file_limit();
  sim_exit_when_out_of_memory();
  int status = CLI_EXIT_OK;
  g_autoptr(GError) error = NULL;
  if (dispatch((const char *const *)argv, &status, &error) && flush_output(&error))
    return status;
  if (g_error_matches(error, CLI_SCENARIO_ERROR, 0)) {
    cli_print(stderr, "%s\n", error->message);
    return CLI_EXIT_USAGE;
  }
  cli_notice("%s", error->message);
  return g_error_matches(error, SIM_ERROR, SIM_ERROR_INVALID) ? CLI_EXIT_USAGE : CLI_EXIT_MACHINE;
}

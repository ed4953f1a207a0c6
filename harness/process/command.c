#include "process/command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "sandbox/sandbox.h"

enum {
  LIMIT_SECONDS = 60,
  MAX_OUTPUT_BYTES = 64 * 1024,
};

typedef struct {
  const SimCommand *command;
  int output;
} Execution;

static int execute(SimFuseLink *link G_GNUC_UNUSED, gpointer data) {
  const Execution *execution = data;
  const SimCommand *command = execution->command;
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(execution->output, STDOUT_FILENO);
  dup2(execution->output, STDERR_FILENO);
  execve(command->arguments[0], (char **)command->arguments,
         (char **)(const char *[]){"PATH=/usr/bin:/bin", command->variable, NULL});
  dprintf(STDERR_FILENO, "cannot run it: %s\n", g_strerror(errno));
  return EXIT_FAILURE;
}

/* Reads until the end, or until the program has had its chance. */
static char *read_output(int fd) {
  GString *output = g_string_new(NULL);
  gint64 deadline = g_get_monotonic_time() + LIMIT_SECONDS * SIM_SECOND;
  struct pollfd readable = {.fd = fd, .events = POLLIN};
  while (output->len < MAX_OUTPUT_BYTES) {
    char buffer[4096];
    int wait = (int)(MAX(deadline - g_get_monotonic_time(), 0) / SIM_MILLISECOND);
    ssize_t size = poll(&readable, 1, wait) > 0 ? read(fd, buffer, sizeof buffer) : 0;
    if (size <= 0)
      break;
    g_string_append_len(output, buffer, size);
  }
  return g_string_free(output, FALSE);
}

char *sim_command_output(const SimCommand *command, GError **error) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    sim_fail_errno(error, errno, "cannot make a pipe");
    return NULL;
  }
  SimSandboxOptions options = {.flags = SIM_SANDBOX_SEALED | SIM_SANDBOX_NO_DISK |
                                        (command->rootless ? SIM_SANDBOX_ROOTLESS : 0),
                               .shown = (const char *[]){command->arguments[0], NULL}};
  g_autoptr(SimSandbox) sandbox =
      sim_sandbox_start(&options, execute, &(Execution){command, ends[1]}, error);
  close(ends[1]);
  char *output = sandbox != NULL ? read_output(ends[0]) : NULL;
  close(ends[0]);
  return output;
}

gboolean sim_find_version(const char *output, const char *banner, SimVersion *out) {
  g_autoptr(GRegex) regex = g_regex_new(banner, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *version =
      g_regex_match(regex, output, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  return version != NULL && sim_version_parse(version, out, NULL);
}

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "real/agent_log.h"
#include "real/real.h"
#include "sandbox/sandbox.h"

enum {
  LIMIT_SECONDS = 60,
  MAX_OUTPUT_BYTES = 64 * 1024,
};

typedef struct {
  const char *binary;
  int output;
} Probe;

static int print_version(SimFuseLink *link G_GNUC_UNUSED, gpointer data) {
  const Probe *probe = data;
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(probe->output, STDOUT_FILENO);
  dup2(probe->output, STDERR_FILENO);
  execle(probe->binary, probe->binary, "version", NULL,
         (const char *[]){"PATH=/usr/bin:/bin", NULL});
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

static char *run_version(const char *binary, GError **error) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    sim_fail_errno(error, errno, "cannot make a pipe");
    return NULL;
  }
  SimSandboxOptions options = {.flags = SIM_SANDBOX_SEALED | SIM_SANDBOX_NO_DISK,
                               .shown = (const char *[]){binary, NULL}};
  g_autoptr(SimSandbox) sandbox =
      sim_sandbox_start(&options, print_version, &(Probe){binary, ends[1]}, error);
  close(ends[1]);
  char *output = sandbox != NULL ? read_output(ends[0]) : NULL;
  close(ends[0]);
  return output;
}

static gboolean find_version(const char *output, SimVersion *out) {
  g_autoptr(GRegex) banner =
      g_regex_new("^Nomad v(\\S+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *version =
      g_regex_match(banner, output, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  return version != NULL && sim_version_parse(version, out, NULL);
}

gboolean real_nomad_probe(const char *path, SimVersion *out_version, GError **error) {
  g_autofree char *binary = realpath(path, NULL);
  if (binary == NULL || access(binary, X_OK) != 0)
    return sim_fail_errno(error, errno, "cannot run %s", path);
  if (!g_file_test(binary, G_FILE_TEST_IS_REGULAR))
    return sim_fail(error, SIM_ERROR_FAILED, "cannot run %s: it is not a file", path);

  g_autofree char *output = run_version(binary, error);
  if (output == NULL)
    return FALSE;
  if (find_version(output, out_version))
    return TRUE;
  g_autofree char *tail = real_text_tail(output);
  return sim_fail(error, SIM_ERROR_FAILED, "%s is not Nomad. Asked for its version, it printed:%s",
                  path, tail);
}

#include "cli/evidence_files.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/console.h"

#define OWN_TABLE "/proc/self/mountinfo"

enum {
  MOST_MEBIBYTES = 512,
  PIPE_WAIT_MS = 1000,
};

static gboolean read_stream(SimEvidence *evidence, FILE *file, const char *name, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  char buffer[BUFSIZ];
  while (!feof(file) && !ferror(file)) {
    g_string_append_len(bytes, buffer, (gssize)fread(buffer, 1, sizeof buffer, file));
    if (bytes->len >> 20 >= MOST_MEBIBYTES)
      return sim_fail(error, SIM_ERROR_INVALID, "%s: the file is larger than the limit of %d MiB",
                      name, MOST_MEBIBYTES);
  }
  if (ferror(file))
    return sim_fail(error, SIM_ERROR_INVALID, "%s: cannot read the file: %s", name,
                    g_strerror(errno));
  return sim_evidence_read(evidence, name, bytes->str, bytes->len, error);
}

static gboolean read_path(SimEvidence *evidence, const char *path, GError **error) {
  if (g_str_equal(path, "-"))
    return read_stream(evidence, stdin, "<stdin>", error);
  FILE *file = fopen(path, "re");
  if (file == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "%s: cannot read the file: %s", path,
                    g_strerror(errno));
  gboolean ok = read_stream(evidence, file, path, error);
  fclose(file);
  return ok;
}

/* Under `ssh NODE stagesim diagnose` standard input is a pipe too, but one that stays silent. */
static gboolean has_piped_input(void) {
  struct stat status;
  if (fstat(STDIN_FILENO, &status) != 0 || !S_ISFIFO(status.st_mode))
    return fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
  struct pollfd input = {STDIN_FILENO, POLLIN};
  if (poll(&input, 1, PIPE_WAIT_MS) > 0 && (input.revents & POLLIN) != 0)
    return TRUE;
  cli_notice("reading this machine's mounts; to wait for standard input, give -");
  return FALSE;
}

gboolean cli_evidence_read(SimEvidence *evidence, const char *const *paths, GError **error) {
  if (paths[0] == NULL && has_piped_input() && !read_path(evidence, "-", error))
    return FALSE;
  for (; *paths != NULL; paths++)
    if (!read_path(evidence, *paths, error))
      return FALSE;
  return evidence->tables.length > 0 || read_path(evidence, OWN_TABLE, error);
}

static gboolean check_place(const SimPair *file, GError **error) {
  struct stat status;
  g_autofree char *old = NULL;
  if (lstat(file->key, &status) != 0 ||
      (S_ISREG(status.st_mode) && g_file_get_contents(file->key, &old, NULL, NULL) &&
       g_str_equal(old, file->value)))
    return TRUE;
  return sim_fail(error, SIM_ERROR_INVALID, "--out: %s is there already; name another folder",
                  file->key);
}

static gboolean write_file(const SimPair *file, GError **error) {
  g_autofree char *folder = g_path_get_dirname(file->key);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return sim_fail(error, SIM_ERROR_INVALID, "--out: cannot make %s: %s", folder,
                    g_strerror(errno));
  return g_file_set_contents(file->key, file->value, -1, error);
}

gboolean cli_evidence_write_scenarios(const SimDiagnosis *diagnosis, const char *folder,
                                      FILE *stream, GError **error) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimMap files = {sim_arena_array(arena, SimPair, 2 * (gsize)diagnosis->nodes.length)};
  const char *reason = "That takes the mounts of a system whose model can start from them.";
  const char *slash = g_str_has_suffix(folder, "/") ? "" : "/";
  SIM_EACH_LINK (SimNodeDiagnosis, node, diagnosis->nodes) {
    reason = node->no_ways_out != NULL ? node->no_ways_out : reason;
    if (node->ways_out == NULL)
      continue;
    files.items[files.len++] =
        (SimPair){sim_arena_printf(arena, "%s%s" SIM_STATE_FIXTURE, folder, slash, node->stem),
                  node->ways_out->fixture};
    files.items[files.len++] =
        (SimPair){sim_arena_printf(arena, "%s%s%s.yaml", folder, slash, node->stem),
                  node->ways_out->scenario};
  }
  if (files.len == 0)
    return sim_fail(error, SIM_ERROR_INVALID, "--out: there is no scenario to write. %s", reason);

  SIM_EACH (file, files)
    if (!check_place(file, error))
      return FALSE;
  SIM_EACH (file, files) {
    if (!write_file(file, error))
      return FALSE;
    cli_print(stream, "Wrote %s\n", file->key);
  }
  return TRUE;
}

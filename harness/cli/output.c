#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"
#include "cli/authored.h"

/* With neither `stream` nor `file`, it is a pipe or device, which is written in place. */
struct CliOutput {
  char *given;
  FILE *stream; /* Standard output or error. */
  char *file;   /* A regular file, which need not exist, by its real path. */
};

/* Like realpath(), but the file itself, or what it links to, need not exist. */
static char *resolve(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *target = g_file_read_link(path, NULL);
  if (target != NULL) {
    g_autofree char *next = g_build_filename(*target == '/' ? "/" : folder, target, NULL);
    return resolve(next);
  }
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *real_folder = realpath(folder, NULL);
  return real_folder != NULL ? g_build_filename(real_folder, name, NULL) : NULL;
}

static int open_unnamed_beside(const char *file) {
  g_autofree char *folder = g_path_get_dirname(file);
  return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
}

static char *name_beside(const char *file) {
  g_autofree char *folder = g_path_get_dirname(file);
  return g_strdup_printf("%s/.stagesim-%08x", folder, g_random_int());
}

/* Opens a new file in the folder of `file`. It has a name only if the filesystem insists. */
static int open_draft(const char *file, char **out_name) {
  int fd = open_unnamed_beside(file);
  if (fd >= 0 || errno != EOPNOTSUPP)
    return fd;
  *out_name = name_beside(file);
  return open(*out_name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

/* The functions from here on that return an int give 0 or an errno. */

static int try_draft(const char *file) {
  g_autofree char *name = NULL;
  int fd = open_draft(file, &name);
  if (fd < 0)
    return errno;
  close(fd);
  if (name != NULL)
    unlink(name);
  return 0;
}

static gboolean is_open_as(const struct stat *info, FILE *stream) {
  struct stat other;
  return !S_ISCHR(info->st_mode) && fstat(fileno(stream), &other) == 0 &&
         info->st_dev == other.st_dev && info->st_ino == other.st_ino;
}

static int locate(CliOutput *output) {
  const char *path = output->given;
  struct stat info;
  if (stat(path, &info) == 0) {
    output->stream = is_open_as(&info, stdout) ? stdout : is_open_as(&info, stderr) ? stderr : NULL;
    if (output->stream != NULL)
      return 0;
    if (S_ISDIR(info.st_mode) || S_ISSOCK(info.st_mode))
      return S_ISDIR(info.st_mode) ? EISDIR : ENXIO;
    if (access(path, W_OK) != 0)
      return errno;
    if (!S_ISREG(info.st_mode))
      return 0;
  } else if (errno != ENOENT || g_str_has_suffix(path, "/")) {
    return errno;
  }
  output->file = resolve(path);
  return output->file != NULL ? try_draft(output->file) : ENOENT;
}

/* `--junit dir/a.yaml dir/b.yaml` is what a shell makes of a pattern after a forgotten FILE. */
static gboolean check_replaceable(const CliOutput *output, GError **error) {
  return g_str_equal(output->given, "-") || !cli_is_scenario_or_fixture(output->given) ||
         sim_fail(error, SIM_ERROR_INVALID,
                  "%s is a scenario or fixture, which a report may not replace; name a file for "
                  "the report",
                  output->given);
}

CliOutput *cli_output_new(const char *path, GError **error) {
  g_autoptr(CliOutput) output = g_new0(CliOutput, 1);
  output->given = g_strdup(path);
  if (!check_replaceable(output, error))
    return NULL;
  output->stream = strcmp(path, "-") == 0 ? stdout : NULL;
  int errnum = output->stream != NULL ? 0 : locate(output);
  if (errnum == 0)
    return g_steal_pointer(&output);
  sim_fail(error, SIM_ERROR_INVALID, "cannot write %s: %s", path, g_strerror(errnum));
  return NULL;
}

void cli_output_free(CliOutput *output) {
  if (output == NULL)
    return;
  g_free(output->given);
  g_free(output->file);
  g_free(output);
}

gboolean cli_output_is_stdout(const CliOutput *output) {
  return output->stream == stdout;
}

gboolean cli_output_replaces(const CliOutput *output, const char *path) {
  g_autofree char *real = output->file != NULL ? realpath(path, NULL) : NULL;
  return real != NULL && strcmp(real, output->file) == 0;
}

gboolean cli_output_clashes(const CliOutput *a, const CliOutput *b) {
  return (a->stream != NULL && a->stream == b->stream) ||
         (a->file != NULL && g_strcmp0(a->file, b->file) == 0);
}

static int write_in_place(const char *path, const GString *text) {
  int fd = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
  if (fd < 0)
    return errno;
  int errnum = sim_write_all(fd, text->str, text->len);
  close(fd);
  return errnum;
}

/* Gives a finished draft the name `file`. A link cannot replace a file, so to do that the draft has
 * a name of its own for a moment. */
static int publish(int fd, char **name, const char *file) {
  struct stat old;
  gboolean replacing = stat(file, &old) == 0;
  if (replacing)
    fchmod(fd, old.st_mode & ACCESSPERMS);
  if (*name == NULL) {
    g_autofree char *draft = g_strdup_printf("/proc/self/fd/%d", fd);
    *name = replacing ? name_beside(file) : NULL;
    if (linkat(AT_FDCWD, draft, AT_FDCWD, replacing ? *name : file, AT_SYMLINK_FOLLOW) != 0)
      return errno;
  } else if (fsync(fd) != 0) { /* A network filesystem reports a full disk this late. */
    return errno;
  }
  return *name == NULL || rename(*name, file) == 0 ? 0 : errno;
}

static int write_whole(const char *file, const GString *text) {
  g_autofree char *name = NULL;
  int fd = open_draft(file, &name);
  if (fd < 0)
    return errno;
  int errnum = sim_write_all(fd, text->str, text->len);
  if (errnum == 0)
    errnum = publish(fd, &name, file);
  if (errnum != 0 && name != NULL)
    unlink(name);
  close(fd);
  return errnum;
}

gboolean cli_output_write(const CliOutput *output, const GString *text, GError **error) {
  /* Again, because runs take long enough for someone to save a file. */
  if (!check_replaceable(output, error))
    return FALSE;
  int errnum = 0;
  if (output->stream != NULL)
    errnum = fflush(output->stream) == 0
                 ? sim_write_all(fileno(output->stream), text->str, text->len)
                 : errno;
  else if (output->file != NULL)
    errnum = write_whole(output->file, text);
  else
    errnum = write_in_place(output->given, text);
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot write %s", output->given);
}

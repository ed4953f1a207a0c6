#include "cli/findings.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"
#include "base/text.h"
#include "systems/all.h"

enum {
  REPLAYS_OF_RACE = 5,
};

#define CONFIRMED "# Confirmed on "
#define NOT_CONFIRMED "# Not confirmed on "

static char *file_stem(const SimTask *task, const SimFinding *finding) {
  const SimGroup *group = &finding->group;
  const char *call = sim_name_of(&sim_call_names, group->call);
  g_autofree char *kinds = sim_disturbance_kinds_slug(group->kinds);
  return g_strdup_printf("%s-%s%s%s-%s", task->version.text,
                         finding->error != NULL ? "error"
                                                : sim_name_of(&sim_rule_names, group->rule),
                         call != NULL ? "-" : "", call != NULL ? call : "", kinds);
}

static gboolean is_verdict(const char *line) {
  return g_str_has_prefix(line, CONFIRMED) || g_str_has_prefix(line, NOT_CONFIRMED);
}

/* Whether `path` holds this same finding from an earlier search. */
static gboolean holds(const char *path, const SimFinding *finding) {
  g_autofree char *text = NULL;
  if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents(path, &text, NULL, NULL))
    return FALSE;
  const char *rest = text;
  while (is_verdict(rest) && strchr(rest, '\n') != NULL)
    rest = strchr(rest, '\n') + 1;
  return g_str_equal(rest, finding->text);
}

/* Returns 0 or an errno. It replaces nothing, not even what another shard has only just made. */
static int create_file(const char *path, const char *text) {
  int fd = open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0)
    return errno;
  int errnum = sim_write_all(fd, text, strlen(text));
  if (close(fd) != 0 && errnum == 0)
    errnum = errno;
  if (errnum != 0)
    unlink(path);
  return errnum;
}

/* Returns the path of the file that now holds the finding. */
static const char *save(SimArena *arena, const SimTask *task, const SimFinding *finding,
                        const char *folder, GError **error) {
  g_autofree char *name = file_stem(task, finding);
  g_autofree char *stem = g_build_filename(folder, name, NULL);
  /* A folder of findings should run as it is, so what would not is kept out of that. */
  const char *ending = finding->error != NULL ? "error" : finding->seed != 0 ? "race" : "yaml";
  const char *path = sim_arena_printf(arena, "%s.%s", stem, ending);
  int errnum = 0;
  for (guint n = 2; !holds(path, finding) && (errnum = create_file(path, finding->text)) != 0;
       n++) {
    if (errnum != EEXIST) {
      sim_fail_errno(error, errnum, "cannot write %s", path);
      return NULL;
    }
    path = sim_arena_printf(arena, "%s-%u.%s", stem, n, ending);
  }
  return path;
}

gboolean cli_findings_write(const CliPlan *plan, const SimTask *task, const GPtrArray *findings,
                            const char *folder, CliFindingFiles *out, GError **error) {
  *out = (CliFindingFiles){sim_arena_array(plan->arena, CliFindingFile, findings->len)};
  for (guint i = 0; i < findings->len; i++) {
    const SimFinding *finding = findings->pdata[i];
    const char *path = save(plan->arena, task, finding, folder, error);
    if (path == NULL)
      return FALSE;
    out->items[out->len++] = (CliFindingFile){finding, path};
  }
  return TRUE;
}

/* A file may list other races, which `reproduced` could be about. */
static gboolean confirms(const SimRecord *record, const SimFinding *finding) {
  return record->result->status == SIM_STATUS_REPRODUCED && record->broke[finding->group.rule] > 0;
}

static char *verdict_line(const SimRecord *record, const SimFinding *finding) {
  const SimResult *result = record->result;
  const char *title = record->scenario->dialect->title;
  if (confirms(record, finding))
    return g_strdup_printf(CONFIRMED "real %s %s.", title, record->version.text);
  g_autofree char *reason =
      result->reason != NULL
          ? sim_text_plain(result->reason)
          : g_strdup_printf("the race did not show in %" G_GUINT64_FORMAT " runs", record->repeats);
  return g_strdup_printf(NOT_CONFIRMED "real %s %s: %s", title, record->version.text, reason);
}

/* Puts `verdict` first. The rest stays, with earlier verdicts and whatever was edited meanwhile. */
static gboolean put_first(const char *path, const char *verdict, GError **error) {
  g_autofree char *old = NULL;
  if (!g_file_get_contents(path, &old, NULL, error))
    return FALSE;
  g_autoptr(GString) text = g_string_new(verdict);
  g_auto(GStrv) lines = g_strsplit(old, "\n", -1);
  for (GStrv line = lines; *line != NULL; line++)
    if (!g_str_equal(*line, verdict))
      g_string_append_printf(text, "\n%s", *line);
  return g_str_equal(text->str, old) || g_file_set_contents(path, text->str, -1, error);
}

static gboolean mark(CliFindingFile *file, const SimRecord *record, GError **error) {
  file->mark = confirms(record, file->finding) ? "confirmed" : "not confirmed";
  g_autofree char *line = verdict_line(record, file->finding);
  return put_first(file->path, g_strdelimit(line, "\n", ' '), error);
}

gboolean cli_findings_confirm(const CliPlan *plan, const SimProbedBinary *binary,
                              CliFindingFiles files, GError **error) {
  SimTasks tasks = {sim_arena_array(plan->arena, SimTask, files.len)};
  SIM_EACH (file, files) {
    SimScenarios loaded;
    if (file->finding->seed != 0)
      continue;
    if (!sim_scenarios_load_file(plan->arena, sim_all_dialects(), file->path, &loaded, error))
      return FALSE;
    SimTask *task = &tasks.items[tasks.len++];
    *task = sim_task_for_binary(plan->arena, loaded.items, binary, plan->selection.binaries);
    task->driver = plan->driver;
    task->repeats = sim_finding_is_race(file->finding) ? REPLAYS_OF_RACE : 1;
  }

  /* --jobs is for the search. Real runs mostly wait, so many more of them go at once. */
  SimBatchOptions options = plan->options;
  options.jobs = 0;
  g_autoptr(SimBatch) batch = sim_batch_run(tasks, &options, error);
  if (batch == NULL)
    return FALSE;

  const SimRecord *record = batch->records.items;
  SIM_EACH (file, files)
    if (file->finding->seed == 0 && !mark(file, record++, error))
      return FALSE;
  SIM_EACH (replay, batch->records)
    if (replay->result->status == SIM_STATUS_ERROR)
      return sim_fail(error, SIM_ERROR_FAILED, "%s: %s", replay->scenario->file,
                      replay->result->reason);
  return TRUE;
}

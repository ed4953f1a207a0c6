#include "cli/findings.h"

#include "base/error.h"
#include "registry/registry.h"
#include "report/text.h"

#define CONFIRMED "# Confirmed on "
#define NOT_CONFIRMED "# Not confirmed on "

static char *file_stem(const SimTask *task, const SimFinding *finding) {
  const SimGroup *group = &finding->group;
  const char *call = sim_name_of(&sim_call_names, group->call);
  g_autofree char *kinds = sim_disturbance_kinds_slug(group->kinds);
  return g_strdup_printf("%s-%s%s%s-%s", task->version.text,
                         sim_name_of(&sim_rule_names, group->rule), call != NULL ? "-" : "",
                         call != NULL ? call : "", kinds);
}

/* Whether `path` is unused, or holds this same finding from an earlier search. */
static gboolean is_free_for(const char *path, const SimFinding *finding) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
  gboolean marked = g_str_has_prefix(text, CONFIRMED) || g_str_has_prefix(text, NOT_CONFIRMED);
  const char *rest = marked ? strchr(text, '\n') : NULL;
  return g_str_equal(rest != NULL ? rest + 1 : text, finding->text);
}

static const char *choose_path(SimArena *arena, const SimTask *task, const SimFinding *finding,
                               const char *folder) {
  g_autofree char *name = file_stem(task, finding);
  g_autofree char *stem = g_build_filename(folder, name, NULL);
  /* A folder of findings should run as it is, so one that needs a seed is kept out of that. */
  const char *ending = finding->seed == 0 ? "yaml" : "race";
  const char *path = sim_arena_printf(arena, "%s.%s", stem, ending);
  for (guint n = 2; !is_free_for(path, finding); n++)
    path = sim_arena_printf(arena, "%s-%u.%s", stem, n, ending);
  return path;
}

static gboolean write_file(const char *path, const char *text, GError **error) {
  g_autoptr(GError) problem = NULL;
  return g_file_set_contents(path, text, -1, &problem) ||
         sim_fail(error, SIM_ERROR_FAILED, "%s", problem->message);
}

gboolean cli_findings_write(const CliPlan *plan, const SimTask *task, const GPtrArray *findings,
                            const char *folder, CliFindingFiles *out, GError **error) {
  *out = (CliFindingFiles){sim_arena_array(plan->arena, CliFindingFile, findings->len)};
  for (guint i = 0; i < findings->len; i++) {
    const SimFinding *finding = findings->pdata[i];
    const char *path = choose_path(plan->arena, task, finding, folder);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !write_file(path, finding->text, error))
      return FALSE;
    out->items[out->len++] = (CliFindingFile){finding, path};
  }
  return TRUE;
}

static char *verdict_line(const SimRecord *record) {
  const SimResult *result = record->result;
  const char *title = record->scenario->dialect->title;
  if (result->status == SIM_STATUS_REPRODUCED)
    return g_strdup_printf(CONFIRMED "real %s %s.", title, record->version.text);
  g_autofree char *reason = sim_text_plain(result->reason);
  return g_strdup_printf(NOT_CONFIRMED "real %s %s: %s", title, record->version.text, reason);
}

static gboolean mark(CliFindingFile *file, const SimRecord *record, GError **error) {
  file->mark = record->result->status == SIM_STATUS_REPRODUCED ? "confirmed" : "not confirmed";
  g_autofree char *line = verdict_line(record);
  g_autofree char *text = g_strconcat(line, "\n", file->finding->text, NULL);
  return write_file(file->path, text, error);
}

gboolean cli_findings_confirm(const CliPlan *plan, const SimCandidate *binary,
                              CliFindingFiles files, GError **error) {
  SimTasks tasks = {sim_arena_array(plan->arena, SimTask, files.len)};
  SIM_EACH (file, files) {
    SimScenarios loaded;
    if (file->finding->seed != 0)
      continue;
    if (!sim_scenarios_load_file(plan->arena, sim_registry_dialects(), file->path, &loaded, error))
      return FALSE;
    tasks.items[tasks.len++] =
        sim_task_for_binary(plan->arena, loaded.items, binary, plan->selection.binaries);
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

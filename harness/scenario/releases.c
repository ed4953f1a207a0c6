#include "scenario/releases.h"

static SimVersion parse(const char *text) {
  SimVersion version = {0};
  if (!sim_version_parse(text, &version, NULL))
    g_error("a dialect names the release \"%s\"", text);
  return version;
}

static void append_line(GArray *releases, const SimReleaseLine *line) {
  SimVersion first = parse(line->first);
  guint last_public = parse(line->last_public != NULL ? line->last_public : line->first).patch;
  guint last = line->last_enterprise != NULL ? parse(line->last_enterprise).patch : last_public;
  int prefix_len = (int)(strrchr(first.text, '.') - first.text);
  for (guint patch = first.patch; patch <= last; patch++) {
    SimRelease release = {{first.major, first.minor, patch}, patch > last_public};
    g_snprintf(release.version.text, sizeof release.version.text, "%.*s.%u", prefix_len, first.text,
               patch);
    g_array_append_val(releases, release);
  }
}

GArray *sim_releases_list(const SimDialect *dialect) {
  GArray *releases = g_array_new(FALSE, FALSE, sizeof(SimRelease));
  SIM_EACH (line, dialect->lines)
    append_line(releases, line);
  return releases;
}

static gboolean has_known_bug(const SimScenario *scenario, const SimVersion *version) {
  SIM_EACH (bug, scenario->known_bugs)
    if (sim_range_contains(bug->versions, version))
      return TRUE;
  return FALSE;
}

SimFix sim_scenario_find_fix(const SimScenario *scenario, const SimVersion *version) {
  g_autoptr(GArray) releases = sim_releases_list(scenario->dialect);
  SimFix fix = {0};
  for (guint i = 0; i < releases->len && !sim_version_is_set(&fix.first_public); i++) {
    const SimRelease *release = &g_array_index(releases, SimRelease, i);
    if (sim_version_compare(&release->version, version) <= 0 ||
        has_known_bug(scenario, &release->version))
      continue;
    if (!release->enterprise)
      fix.first_public = release->version;
    else if (!sim_version_is_set(&fix.enterprise))
      fix.enterprise = release->version;
  }
  return fix;
}

SimFix sim_range_find_fix(const SimDialect *dialect, const char *range, const SimVersion *version) {
  SimKnownBug bug = {.versions = range};
  return sim_scenario_find_fix(&(SimScenario){.dialect = dialect, .known_bugs = {&bug, 1}},
                               version);
}

char *sim_fix_format(const SimFix *fix) {
  gboolean is_public = sim_version_is_set(&fix->first_public);
  if (!sim_version_is_set(&fix->enterprise))
    return is_public ? g_strdup(fix->first_public.text) : NULL;
  return is_public
             ? g_strdup_printf("%s (Enterprise: %s)", fix->first_public.text, fix->enterprise.text)
             : g_strdup_printf("%s" SIM_ENTERPRISE_MARK, fix->enterprise.text);
}

char *sim_range_format_starts(const SimDialect *dialect, const char *range) {
  g_autoptr(GArray) releases = sim_releases_list(dialect);
  GString *text = g_string_new(NULL);
  const SimRelease *start = NULL;
  for (guint i = 0; i < releases->len; i++) {
    const SimRelease *release = &g_array_index(releases, SimRelease, i);
    if (!sim_range_contains(range, &release->version)) {
      start = NULL;
    } else if (start == NULL || (start->enterprise && !release->enterprise)) {
      start = release;
      g_string_append_printf(text, "%s%s%s", text->len > 0 ? ", " : "", release->version.text,
                             release->enterprise ? SIM_ENTERPRISE_MARK : "");
    }
  }
  return g_string_free(text, FALSE);
}

static gboolean was_released(const SimDialect *dialect, const SimVersion *version) {
  g_autoptr(GArray) releases = sim_releases_list(dialect);
  for (guint i = 0; i < releases->len; i++)
    if (sim_version_compare(&g_array_index(releases, SimRelease, i).version, version) == 0)
      return TRUE;
  return FALSE;
}

char *sim_release_caveat(const SimDialect *dialect, const SimVersion *version) {
  if (!was_released(dialect, version))
    return g_strdup_printf("%s %s was never released, as far as this stagesim knows",
                           dialect->title, version->text);
  if (dialect->compared != NULL && sim_range_contains(dialect->compared, version))
    return NULL;
  return g_strdup_printf("the model of %s %s follows its source, and was never compared with a "
                         "binary",
                         dialect->title, version->text);
}

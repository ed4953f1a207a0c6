#include "batch/suite.h"

#include <dirent.h>
#include <errno.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"

/* One file, or one path that could not be read. */
typedef struct {
  const char *identity; /* NULL if it could not be read. */
  SimScenarios scenarios;
  const char *problem;
} Source;

typedef struct {
  const SimDialect *const *dialects;
  SimArena *arena;
  GArray *sources;
  GHashTable *visited;  /* Identities of files and folders; symlinks can make loops. */
  GHashTable *fixtures; /* Identities of the files that scenarios use as fixtures. */
} Search;

static void visit(Search *search, const char *path, gboolean named);

static const char *identify(Search *search, const struct stat *info) {
  return sim_arena_printf(search->arena, "%ju:%ju", (uintmax_t)info->st_dev,
                          (uintmax_t)info->st_ino);
}

static void add_unreadable(Search *search, const char *path, int errnum) {
  Source source = {.problem = sim_arena_printf(search->arena, "%s: %s", path, g_strerror(errnum))};
  g_array_append_val(search->sources, source);
}

/* `path` is NULL for standard input. */
static void add_file(Search *search, const char *path, const char *identity) {
  g_autoptr(GError) error = NULL;
  Source source = {.identity = identity};
  const SimDialect *const *dialects = search->dialects;
  if (!(path != NULL
            ? sim_scenarios_load_file(search->arena, dialects, path, &source.scenarios, &error)
            : sim_scenarios_load_stdin(search->arena, dialects, &source.scenarios, &error)))
    source = (Source){identity, {0}, sim_arena_strdup(search->arena, g_strchomp(error->message))};
  g_array_append_val(search->sources, source);

  SIM_EACH (scenario, source.scenarios) {
    struct stat info;
    if (scenario->fixture.file != NULL && stat(scenario->fixture.file, &info) == 0)
      g_hash_table_add(search->fixtures, (gpointer)identify(search, &info));
  }
}

static int is_searched(const struct dirent *entry) {
  return entry->d_name[0] != '.' && strcmp(entry->d_name, "fixtures") != 0;
}

/* Unlike alphasort(), this gives the same order, and so the same shards, in every locale. */
static int compare_entries(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

static void add_folder(Search *search, const char *folder) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, is_searched, compare_entries);
  if (count < 0)
    add_unreadable(search, folder, errno);
  for (int i = 0; i < count; i++) {
    g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
    free(entries[i]);
    visit(search, path, FALSE);
  }
  free(entries);
}

/* A path that the user `named` is read whatever it is called, and may be a pipe. */
static void visit(Search *search, const char *path, gboolean named) {
  struct stat info;
  if (stat(path, &info) != 0) {
    int errnum = errno;
    if (named || sim_is_yaml_name(path))
      add_unreadable(search, path, errnum);
    return;
  }
  gboolean is_folder = S_ISDIR(info.st_mode);
  if (!is_folder && !named && !(S_ISREG(info.st_mode) && sim_is_yaml_name(path)))
    return;
  const char *identity = identify(search, &info);
  if (!g_hash_table_add(search->visited, (gpointer)identity))
    return;
  if (is_folder)
    add_folder(search, path);
  else
    add_file(search, path, identity);
}

static gboolean collect(const Search *search, SimSuite *suite, GError **error) {
  g_autoptr(GString) problems = g_string_new(NULL);
  g_autoptr(GPtrArray) scenarios = g_ptr_array_new();
  for (guint i = 0; i < search->sources->len; i++) {
    const Source *source = &g_array_index(search->sources, Source, i);
    if (source->problem == NULL) {
      suite->n_files++;
      SIM_EACH (scenario, source->scenarios)
        g_ptr_array_add(scenarios, scenario);
    } else if (source->identity == NULL ||
               !g_hash_table_contains(search->fixtures, source->identity)) {
      g_string_append_printf(problems, "%s%s", problems->len > 0 ? "\n\n" : "", source->problem);
    }
  }
  if (problems->len > 0)
    return sim_fail(error, SIM_ERROR_INVALID, "%s", problems->str);
  if (scenarios->len == 0)
    return sim_fail(error, SIM_ERROR_INVALID, "No scenarios found in .yaml or .yml files there.");
  suite->scenarios.len = scenarios->len;
  suite->scenarios.items =
      sim_arena_copy(suite->arena, scenarios->pdata, scenarios->len * sizeof(gpointer));
  return TRUE;
}

SimSuite *sim_suite_load(const SimDialect *const *dialects, const char *const *paths,
                         GError **error) {
  g_autoptr(SimSuite) suite = g_new0(SimSuite, 1);
  suite->arena = sim_arena_new();
  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
  g_autoptr(GHashTable) visited = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) fixtures = g_hash_table_new(g_str_hash, g_str_equal);
  Search search = {dialects, suite->arena, sources, visited, fixtures};
  for (; *paths != NULL; paths++) {
    if (!g_str_equal(*paths, "-"))
      visit(&search, *paths, TRUE);
    else if (g_hash_table_add(visited, (gpointer)*paths))
      add_file(&search, NULL, "-");
  }
  return collect(&search, suite, error) ? g_steal_pointer(&suite) : NULL;
}

void sim_suite_free(SimSuite *suite) {
  if (suite == NULL)
    return;
  sim_arena_free(suite->arena);
  g_free(suite);
}

gboolean sim_suite_shares_file(const SimSuite *suite, const SimScenario *scenario) {
  SIM_EACH (other, suite->scenarios)
    if ((*other)->document != scenario->document && strcmp((*other)->file, scenario->file) == 0)
      return TRUE;
  return FALSE;
}

const char *sim_suite_file_within(const SimScenario *scenario, const char *folder) {
  const char *file = scenario->file;
  if (folder == NULL || !g_str_has_prefix(file, folder) || file[strlen(folder)] != '/')
    return file;
  return file + strlen(folder) + 1;
}

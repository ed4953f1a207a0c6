/* Finding a fixture. A scenario may come from a stranger and name any file, so nothing of the file
 * is shown until it is known to be a fixture. */
#include <errno.h>
#include <sys/stat.h>

#include "scenario/language/keys.h"
#include "scenario/language/load.h"

/* Returns a new string with the path that `path` leads to. */
static char *resolve(SimReader *reader, const SimYaml *node, const char *path) {
  g_autofree char *real = realpath(path, NULL);
  struct stat status;
  if (real == NULL || stat(real, &status) != 0) {
    sim_refuse(reader, node, "cannot read the fixture %s: %s", path, g_strerror(errno));
    return NULL;
  }
  if (!S_ISREG(status.st_mode) || !sim_is_yaml_name(real)) {
    sim_refuse(reader, node, "a fixture must be a regular file that ends in .yaml or .yml");
    return NULL;
  }
  return g_steal_pointer(&real);
}

/* Returns the part of the file that shows it to be no fixture, or NULL. */
static const SimYaml *find_misfit(const SimYaml *documents) {
  if (documents->len != 1)
    return documents->len > 1 ? documents->items[1] : documents;
  const SimYaml *root = documents->items[0];
  if (root->kind != SIM_YAML_MAP)
    return root;
  for (guint i = 0; i < root->len; i++) {
    const SimYaml *key = sim_yaml_key(root, i);
    const SimYaml *value = sim_yaml_value(root, i);
    if (!g_str_equal(key->text, "nodes") && !g_str_equal(key->text, "volumes"))
      return key;
    if (value->kind != SIM_YAML_MAP && !sim_yaml_is_null(value))
      return value;
  }
  return NULL;
}

static const SimYaml *parse(SimReader *reader, const char *real, SimSource *source) {
  g_autoptr(GString) bytes =
      real != NULL ? sim_source_read(real, reader->error) : g_string_new(reader->fixture_text);
  if (bytes == NULL ||
      !sim_source_decode(source, reader->scratch, bytes->str, bytes->len, reader->error))
    return NULL;
  /* Comments cost time too, and each scenario of a file may name a fixture. */
  reader->cost->bytes += source->len;
  const SimYaml *documents = sim_yaml_parse(reader->scratch, source, reader->cost, reader->error);
  if (documents == NULL)
    return NULL;
  const SimYaml *misfit = find_misfit(documents);
  if (misfit == NULL)
    return documents->items[0];
  sim_source_fail(
      source, misfit != documents ? misfit->pos : (SimPos){1, 1}, "this file is not a fixture",
      "a fixture is one document with only the maps \"nodes\" and \"volumes\"", reader->error);
  return NULL;
}

static gboolean read_contents(SimReader *reader, const char *real, SimFixture *fixture) {
  SimSource source = {.path = fixture->file, .unquotable = TRUE};
  const SimYaml *root = parse(reader, real, &source);
  if (root == NULL)
    return FALSE;

  const SimSource *outer = reader->source;
  source.unquotable = FALSE;
  source.secrets = outer->secrets;
  reader->source = &source;
  reader->in_fixture = TRUE;
  gboolean ok = sim_read_record(reader, &sim_type_fixture, root, fixture);
  reader->in_fixture = FALSE;
  reader->source = outer;
  return ok;
}

static gboolean read_fixture_file(SimReader *reader, const SimType *type, const SimYaml *node,
                                  gpointer out) {
  SimFixture *fixture = out;
  const char *name = NULL;
  if (!sim_read_line(reader, type, node, &name))
    return FALSE;
  if (g_path_is_absolute(name) || !sim_is_yaml_name(name))
    return sim_refuse(
        reader, node,
        "a fixture's path must be relative to the scenario, and end in .yaml or .yml");

  g_autofree char *folder = g_path_get_dirname(reader->source->path);
  g_autofree char *path =
      g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
  g_autofree char *real = reader->fixture_text == NULL ? resolve(reader, node, path) : NULL;
  fixture->file = sim_arena_strdup(reader->arena, path);
  if (real == NULL && reader->fixture_text == NULL)
    return FALSE;
  if (read_contents(reader, real, fixture))
    return TRUE;
  sim_source_add_note(reader->source, node->pos, "the fixture is named here", reader->error);
  return FALSE;
}

/* Returns the parts of the absolute path, with links resolved as far as it exists. */
static GStrv split_real_path(const char *path) {
  g_autofree char *real = realpath(path, NULL);
  g_autofree char *absolute = g_canonicalize_filename(real != NULL ? real : path, NULL);
  return g_strsplit(absolute + 1, "/", -1);
}

static const SimYaml *write_fixture_file(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                         gconstpointer value) {
  const SimFixture *fixture = value;
  if (fixture->file == NULL)
    return NULL;
  g_auto(GStrv) from = split_real_path(writer->folder != NULL ? writer->folder : ".");
  g_auto(GStrv) to = split_real_path(fixture->file);
  guint shared = 0;
  while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0)
    shared++;

  GString *path = g_string_new(NULL);
  for (guint i = shared; from[i] != NULL; i++)
    g_string_append(path, "../");
  g_autofree char *rest = g_strjoinv("/", to + shared);
  return sim_write_take(writer, g_string_free(g_string_append(path, rest), FALSE));
}

const SimType sim_type_fixture_file = {
    SIM_TYPE(SIM_KIND_TEXT, "a path", SimFixture, read_fixture_file, write_fixture_file),
    .pattern = "^[^/].*\\.[yY][aA]?[mM][lL]$",
    .max = SIM_MAX_LINE_BYTES,
};

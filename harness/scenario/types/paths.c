/* Paths, which must stay below the volume or plugin root that they are relative to. */
#include "base/lookalike.h"
#include "scenario/types/values.h"

#define PATH_PATTERN "^(?!/)(?!(.*/)?\\.\\.(/|$))[^\\x00-\\x1f\\x7f]+$"

static const char staging_opening[] = "<staging:";

/* A part in angle brackets is an allocation, unless a volume or namespace has that very name. */
static gboolean check_label(SimReader *reader, const SimYaml *node, const char *part) {
  if (g_hash_table_contains(reader->names.path_names, part))
    return TRUE;
  /* A path that the system never makes would pass for one that it has removed. */
  if (part[0] != '<')
    return sim_forbid_lookalike(reader, node, sim_lookalike_find_hyphen(part));
  if (g_str_has_prefix(part, staging_opening))
    return sim_refuse(reader, node, "\"<staging:VOLUME>\" can only start a path");
  if (!g_str_has_suffix(part, ">"))
    return sim_refuse(reader, node, "\"%s\" lacks a \">\" at its end", part);
  g_autofree char *name = g_strndup(part + 1, strlen(part) - 2);
  return sim_resolve_job(reader, node, name, &(SimJobRef){0});
}

/* Whether the two parts are one label, such as "<prod" and "web.1>" for a job "prod/web". */
static gboolean is_one_label(const SimReader *reader, const char *first, const char *second) {
  if (first[0] != '<' || second == NULL)
    return FALSE;
  g_autofree char *name = g_strconcat(first + 1, "/", second, NULL);
  for (guint i = 0; i < reader->names.jobs->len; i++) {
    const SimJobSpec *job = reader->names.jobs->pdata[i];
    if (job->name != job->id && g_str_has_prefix(name, job->name))
      return TRUE;
  }
  return FALSE;
}

/* Appends the parts of `text` to `path`, less empty ones and ".". */
static gboolean append_parts(SimReader *reader, const SimYaml *node, const char *text,
                             gboolean on_node, GString *path) {
  g_auto(GStrv) parts = g_strsplit(text, "/", -1);
  if (g_strv_length(parts) > SIM_MAX_PATH_PARTS)
    return sim_refuse(reader, node, "this path has more than the limit of %d parts",
                      SIM_MAX_PATH_PARTS);
  for (char **part = parts; *part != NULL; part++) {
    if (**part == '\0' || g_str_equal(*part, "."))
      continue;
    if (g_str_equal(*part, ".."))
      return sim_refuse(reader, node, "a path cannot hold \"..\"");
    if (strlen(*part) > SIM_MAX_PATH_PART_BYTES)
      return sim_refuse(reader, node, "a part of this path is longer than the limit of %d bytes",
                        SIM_MAX_PATH_PART_BYTES);
    const char *whole = *part;
    if (on_node && is_one_label(reader, part[0], part[1]))
      whole = sim_arena_printf(reader->scratch, "%s/%s", whole, *++part);
    if (on_node && !check_label(reader, node, whole))
      return FALSE;
    g_string_append_printf(path, "%s%s", path->len > 0 ? "/" : "", whole);
  }
  return TRUE;
}

/* Moves "<staging:VOLUME>" from `*text` to `path`, with the volume's name in full. */
static gboolean take_staging(SimReader *reader, const SimYaml *node, const char **text,
                             GString *path) {
  if (reader->in_fixture)
    return sim_refuse(reader, node, "nothing is staged yet, so a fixture must spell out the path");
  const char *name = *text + strlen(staging_opening);
  const char *end = strchr(name, '>');
  if (end == NULL || (end[1] != '/' && end[1] != '\0'))
    return sim_refuse(reader, node, "\"<staging:VOLUME>\" must be followed by \"/\" or nothing");
  g_autofree char *ref = g_strndup(name, (gsize)(end - name));
  const SimVolumeSpec *volume = sim_resolve_volume(reader, node, ref);
  if (volume == NULL)
    return FALSE;
  g_string_printf(path, "%s%s>", staging_opening, volume->ref);
  *text = end + 1;
  return TRUE;
}

static gboolean read_path(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  gboolean on_node = type != &sim_type_file;
  const char *text = NULL;
  if (!sim_read_line(reader, type, node, &text))
    return FALSE;
  if (text[0] == '/')
    return sim_refuse(reader, node, "a path must be relative to %s",
                      on_node ? "the plugin's root on the node" : "the volume");

  g_autoptr(GString) path = g_string_new(NULL);
  if (on_node && g_str_has_prefix(text, staging_opening) &&
      !take_staging(reader, node, &text, path))
    return FALSE;
  if (!append_parts(reader, node, text, on_node, path))
    return FALSE;
  if (path->len == 0 && type != &sim_type_path_or_root)
    return sim_refuse(reader, node, "this path names nothing below its root");
  *(const char **)out = sim_arena_intern(reader->arena, path->len > 0 ? path->str : ".");
  return TRUE;
}

const SimType sim_type_file = {SIM_TEXT_TYPE("a path", read_path), .pattern = PATH_PATTERN,
                               .max = SIM_MAX_PATH_BYTES};

const SimType sim_type_path = {SIM_TEXT_TYPE("a path", read_path), .pattern = PATH_PATTERN,
                               .max = SIM_MAX_PATH_BYTES};

const SimType sim_type_path_or_root = {SIM_TEXT_TYPE("a path", read_path), .pattern = PATH_PATTERN,
                                       .max = SIM_MAX_PATH_BYTES};

GHashTable *sim_file_paths(SimMap files) {
  GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
  SIM_EACH (file, files)
    g_hash_table_add(paths, (gpointer)file->key);
  return paths;
}

gboolean sim_check_directory(SimReader *reader, const SimYaml *node, GHashTable *files,
                             const char *directory) {
  g_autofree char *path = g_strconcat(directory, "/", NULL);
  for (char *slash = strrchr(path, '/'); slash != NULL; slash = strrchr(path, '/')) {
    *slash = '\0';
    if (g_hash_table_contains(files, path))
      return sim_refuse(reader, node, "\"%s\" cannot be both a file and a directory", path);
  }
  return TRUE;
}

static gboolean check_files(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimMap *files = value;
  g_autoptr(GHashTable) paths = sim_file_paths(*files);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *parent = g_path_get_dirname(files->items[i].key);
    if (!sim_check_directory(reader, sim_yaml_key(map, i), paths, parent))
      return FALSE;
  }
  return TRUE;
}

const SimType sim_type_volume_files = {
    SIM_MAP_TYPE(SimPair, &sim_type_file, &sim_type_stored_data, offsetof(SimPair, value)),
    .unique = TRUE,
    .check = check_files,
};

const SimType sim_type_node_files = {
    SIM_MAP_TYPE(SimPair, &sim_type_path, &sim_type_stored_data, offsetof(SimPair, value)),
    .unique = TRUE,
    .check = check_files,
};

const SimType sim_type_mount_entries = {
    SIM_MAP_TYPE(SimMountEntry, &sim_type_path, &sim_type_volume, offsetof(SimMountEntry, volume)),
    .unique = TRUE,
};

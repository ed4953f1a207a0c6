#include "scenario/language/driver_file.h"

#include <errno.h>
#include <unistd.h>

#include "base/lookalike.h"
#include "scenario/language/keys.h"
#include "scenario/yaml/secrets.h"

#define DRIVER(field) offsetof(SimDriverSpec, field)

static const char *folder_of(SimReader *reader) {
  g_autofree char *path = g_canonicalize_filename(reader->source->path, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  return sim_arena_intern(reader->arena, folder);
}

static gboolean check_variables(SimReader *reader, const SimYaml *node) {
  const char *unknown = NULL;
  g_autofree char *expanded = sim_variables_expand(node->text, sim_variable_names, &unknown);
  if (expanded != NULL)
    return TRUE;
  const char *hint = "the variables are ${SOCKET}, ${NODE}, ${STATE}, ${FILES} and ${HERE}; write "
                     "$${ for a plain ${";
  int length = (int)strspn(unknown + strlen("${"), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
  if (unknown[strlen("${") + (gsize)length] != '}')
    return sim_refuse_with_hint(reader, node, hint, "\"${\" must be followed by a name and \"}\"");
  return sim_refuse_with_hint(reader, node, hint, "unknown variable ${%.*s}", length,
                              unknown + strlen("${"));
}

static gboolean read_template(SimReader *reader, const SimType *type G_GNUC_UNUSED,
                              const SimYaml *node, gpointer out) {
  return sim_type_data.read(reader, &sim_type_data, node, out) && check_variables(reader, node);
}

static gboolean read_word(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  if (node->kind == SIM_YAML_SCALAR && g_utf8_get_char(node->text) != '-' &&
      g_unichar_type(g_utf8_get_char(node->text)) == G_UNICODE_DASH_PUNCTUATION &&
      !sim_forbid_lookalike(reader, node, node->text))
    return FALSE;
  return read_template(reader, type, node, out) &&
         sim_forbid_lookalike(reader, node, sim_lookalike_find_in_value(node->text));
}

static const SimType template = {SIM_TEXT_TYPE("text", read_template)};
static const SimType word = {SIM_TEXT_TYPE("text", read_word)};

/* Returns a new absolute path. Only ${HERE} means anything on the host. */
static char *host_path(SimReader *reader, const char *text) {
  const char *values[SIM_N_VARIABLES] = {"${SOCKET}", "${NODE}", "${STATE}", "${FILES}"};
  values[SIM_VARIABLE_HERE] = folder_of(reader);
  g_autofree char *path = sim_variables_expand(text, values, NULL);
  return g_canonicalize_filename(path, folder_of(reader));
}

static void find_program(SimReader *reader, SimDriverCommand *command) {
  const char *name = command->words.items[0];
  gboolean is_path = strchr(name, '/') != NULL;
  g_autofree char *path = is_path ? host_path(reader, name) : g_find_program_in_path(name);
  g_autofree char *real = path != NULL ? realpath(path, NULL) : NULL;
  const char *why = NULL;
  if (path == NULL)
    why = "it is not in PATH; for a file beside the description, start it with ./";
  else if (real == NULL || access(real, X_OK) != 0)
    why = g_strerror(errno);
  else if (!g_file_test(real, G_FILE_TEST_IS_REGULAR))
    why = "it is not a file";

  if (why == NULL)
    command->program = sim_arena_strdup(reader->arena, real);
  else
    command->problem = sim_arena_printf(reader->arena, "cannot run the driver %s: %s",
                                        path != NULL ? path : name, why);
}

static gboolean read_command(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out) {
  SimDriverCommand *command = out;
  if (!sim_read_list(reader, type, node, &command->words))
    return FALSE;
  find_program(reader, command);
  if (command->problem != NULL && strchr(command->words.items[0], ' ') != NULL)
    return sim_refuse_with_hint(reader, sim_yaml_item(node, 0),
                                "write a list with one entry for each word: [./driver, --verbose]",
                                "no shell splits \"%s\", and no program has this name",
                                reader->key);
  return TRUE;
}

static const SimType command = {SIM_SPECIAL_LIST_TYPE(&word, read_command, sim_write_list),
                                .min = 1};

static gboolean read_shown_path(SimReader *reader, const SimType *type, const SimYaml *node,
                                gpointer out) {
  static const char *const own[] = {"/",     "/tmp", "/run",      "/dev",
                                    "/proc", "/sys", "/stagesim", NULL};
  if (!sim_read_line(reader, type, node, out) || !check_variables(reader, node))
    return FALSE;
  g_autofree char *path = host_path(reader, *(const char **)out);
  if (g_strv_contains(own, path))
    return sim_refuse_with_hint(reader, node, "name what the driver needs inside it",
                                "the sandbox has its own %s", path);
  *(const char **)out = sim_arena_strdup(reader->arena, path);
  return access(path, F_OK) == 0 ||
         sim_refuse(reader, node, "cannot show %s: %s", path, g_strerror(errno));
}

static const SimType shown_path = {SIM_TEXT_TYPE("a path", read_shown_path),
                                   .max = SIM_MAX_LINE_BYTES};
static const SimType shown_paths = {SIM_LIST_TYPE(&shown_path)};

static gboolean read_variable_name(SimReader *reader, const SimType *type, const SimYaml *node,
                                   gpointer out) {
  return sim_read_line(reader, type, node, out) &&
         (strchr(node->text, '=') == NULL ||
          sim_refuse_with_hint(reader, node, "write NAME: VALUE", "a name cannot hold \"=\""));
}

static const SimType variable_name = {SIM_TEXT_TYPE("a name", read_variable_name),
                                      .max = SIM_MAX_LINE_BYTES};
static const SimType environment = {
    SIM_MAP_TYPE(SimPair, &variable_name, &word, offsetof(SimPair, value)), .unique = TRUE};
static const SimType files = {
    SIM_MAP_TYPE(SimPair, &sim_type_file, &template, offsetof(SimPair, value)), .unique = TRUE};

static const SimNames state_names = SIM_NAMES([FALSE] = "per-node", [TRUE] = "shared");
static const SimType state = {SIM_WORD_TYPE("a kind of state", &state_names)};

static const SimKey keys[] = {
    {"command", &command, DRIVER(command), "The program and its arguments, run on every node.",
     .required = TRUE},
    {"controller", &command, DRIVER(controller), "Another command, for the Controller service."},
    {"upgrade_from", &command, DRIVER(upgrade_from), "An older build's \"command\"."},
    {"env", &environment, DRIVER(env), "Environment variables."},
    {"files", &files, DRIVER(files), "Files to write in ${FILES}, the working directory."},
    {"show", &shown_paths, DRIVER(show), "Further files and folders of the host, read-only."},
    {"state", &state, DRIVER(shares_state), "Whether all nodes have the same ${STATE}.",
     "per-node"},
    {"parameters", &sim_type_text_map, DRIVER(parameters), "Sent with each CreateVolume."},
    {"secrets", &sim_type_text_map, DRIVER(secrets), "Sent with each call that takes secrets."},
    {"timeout", &sim_type_duration, DRIVER(timeout),
     "The longest that it may take to start, or to answer a call.", "60s"},
    {0},
};

static gboolean check_driver(SimReader *reader, const SimYaml *map, gpointer value) {
  return ((const SimDriverSpec *)value)->timeout > 0 ||
         sim_refuse(reader, sim_yaml_get(map, "timeout"), "\"timeout\" cannot be 0");
}

const SimType sim_type_driver = {SIM_RECORD_TYPE("a driver's description", SimDriverSpec),
                                 .keys = keys, .has_anchors = TRUE, .check = check_driver};

const SimDriverSpec *sim_driver_spec_load(SimArena *arena, const char *path, GError **error) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimSource source = {.path = sim_arena_strdup(arena, path)};
  SimYamlCost cost = {0};
  g_autoptr(GString) bytes = sim_source_read(path, error);
  if (bytes == NULL || !sim_source_decode(&source, scratch, bytes->str, bytes->len, error))
    return NULL;
  const SimYaml *documents = sim_yaml_parse(scratch, &source, &cost, error);
  if (documents == NULL)
    return NULL;
  if (documents->len != 1 || documents->items[0]->kind != SIM_YAML_MAP) {
    SimPos pos = documents->len > 0 ? documents->items[documents->len - 1]->pos : (SimPos){1, 1};
    sim_source_fail(&source, pos, "a driver's description is one map, with at least \"command\"",
                    NULL, error);
    return NULL;
  }

  SimDriverSpec *spec = sim_arena_array(arena, SimDriverSpec, 1);
  source.secrets = spec->hidden = sim_find_secrets(arena, documents->items[0]);
  const SimDialect no_system = {0};
  SimReader reader = {.arena = arena,
                      .dialects = (const SimDialect *const[]){NULL},
                      .scratch = scratch,
                      .source = &source,
                      .cost = &cost,
                      .error = error,
                      .scenario = &(SimScenario){.dialect = &no_system}};
  spec->file = source.path;
  spec->folder = folder_of(&reader);
  return sim_read_record(&reader, &sim_type_driver, documents->items[0], spec) ? spec : NULL;
}

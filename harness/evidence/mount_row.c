#include "evidence/mount_row.h"

#include <libmount.h>
#include <stdio.h>
#include <sys/sysmacros.h>

#include "net/json.h"

typedef enum {
  FORM_MOUNTINFO,
  FORM_PROC_MOUNTS,
  FORM_MOUNT,
  FORM_FINDMNT,
  FORM_FINDMNT_PAIRS,
  FORM_FINDMNT_HEADER,
  FORM_PART,
  N_FORMS,
} Form;

static const char *const form_patterns[N_FORMS] = {
    [FORM_MOUNTINFO] = "^\\d+\\s+\\d+\\s+\\d+:\\d+\\s+\\S+\\s+/\\S*\\s.*\\s-\\s",
    [FORM_PROC_MOUNTS] = "^\\S+\\s+/\\S*\\s+\\S+\\s+r[ow]\\S*\\s+\\d\\s+\\d$",
    [FORM_MOUNT] = "^(.+?)\\s+on\\s+(/.*?)\\s+type\\s+(\\S+)\\s+\\(r[ow]",
    /* A source that is a path is a device or a share. On a terminal the options are cut short. */
    [FORM_FINDMNT] = ("^(/.*?)\\s+(?!/(?!dev/|/))(\\S+\\[/.*\\]|//.*?|\\S+)\\s+([\\w.-]+)\\s+"
                      "r(?:[ow](?:,\\S*)?)?$"),
    [FORM_FINDMNT_PAIRS] = "^(?:[A-Z_:%-]+=\"[^\"]*\"\\s*)+$",
    [FORM_FINDMNT_HEADER] = "^(?:[A-Z:%-]+\\s+)*TARGET(?:\\s+[A-Z:%-]+)*$",
    [FORM_PART] = "^\\d+\\s+\\d+\\s+\\d+:\\d+|^\\S+\\s+on\\s+/|^(?:[├└│]|[|`]-)|[\\s(]r[ow],\\w",
};

struct SimRowParser {
  SimArena *arena;
  GRegex *forms[N_FORMS];
  GStrv columns; /* NULL until there is a header. */
};

typedef struct libmnt_table MountTable;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MountTable, mnt_unref_table)

SimRowParser *sim_row_parser_new(SimArena *arena) {
  SimRowParser *parser = g_new0(SimRowParser, 1);
  parser->arena = arena;
  for (Form form = 0; form < N_FORMS; form++)
    parser->forms[form] = g_regex_new(form_patterns[form], 0, 0, NULL);
  return parser;
}

void sim_row_parser_free(SimRowParser *parser) {
  if (parser == NULL)
    return;
  for (Form form = 0; form < N_FORMS; form++)
    g_regex_unref(parser->forms[form]);
  g_strfreev(parser->columns);
  g_free(parser);
}

static gboolean has_form(const SimRowParser *parser, Form form, const char *line) {
  return g_regex_match(parser->forms[form], line, 0, NULL);
}

const char *sim_skip_tree_lines(const char *line) {
  while (*line != '\0' && g_utf8_strchr("│├└─|`- \t", -1, g_utf8_get_char(line)) != NULL)
    line = g_utf8_next_char(line);
  return line;
}

static const char *keep(const SimRowParser *parser, const char *text) {
  g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
  return sim_arena_intern(parser->arena, valid);
}

static gboolean parse_with_libmount(const SimRowParser *parser, const char *line,
                                    SimMountRow *out) {
  g_autoptr(MountTable) table = mnt_new_table();
  g_autoptr(GString) text = g_string_append_c(g_string_new(line), '\n');
  /* libmount would search this machine's devices for it, though the table may be another's. */
  gboolean on_root_device = g_string_replace(text, " /dev/root ", " root ", 1) > 0;
  FILE *stream = fmemopen(text->str, text->len, "r");
  if (table == NULL || stream == NULL)
    g_error("out of memory");
  /* It resolves the name that it is given, and only this one leads through no mount. */
  int failure = mnt_table_parse_stream(table, stream, "/");
  fclose(stream);
  struct libmnt_fs *fs = NULL;
  if (failure != 0 || mnt_table_first_fs(table, &fs) != 0)
    return FALSE;

  const char *source = on_root_device ? "/dev/root" : mnt_fs_get_source(fs);
  *out = (SimMountRow){.path = keep(parser, mnt_fs_get_target(fs)),
                       .source = keep(parser, source),
                       .type = keep(parser, mnt_fs_get_fstype(fs)),
                       .directory = keep(parser, mnt_fs_get_root(fs)),
                       .id = mnt_fs_get_id(fs),
                       .parent_id = mnt_fs_get_parent_id(fs)};
  dev_t number = mnt_fs_get_devno(fs);
  g_autofree char *device = g_strdup_printf("%u:%u", major(number), minor(number));
  out->device = out->directory != NULL ? keep(parser, device) : NULL;
  return out->path != NULL;
}

static gboolean parse_mount(const SimRowParser *parser, const char *line, SimMountRow *out) {
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(parser->forms[FORM_MOUNT], line, 0, &match))
    return FALSE;
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  *out = (SimMountRow){.source = keep(parser, parts[1]),
                       .path = keep(parser, parts[2]),
                       .type = keep(parser, parts[3])};
  return TRUE;
}

/* findmnt writes "\xNN" for bytes that it takes to be unsafe. */
static char *unescape_hex(const char *text) {
  GString *plain = g_string_new(NULL);
  for (; *text != '\0'; text++) {
    if (g_str_has_prefix(text, "\\x") && g_ascii_isxdigit(text[2]) && g_ascii_isxdigit(text[3])) {
      int byte = g_ascii_xdigit_value(text[2]) * 16 + g_ascii_xdigit_value(text[3]);
      g_string_append_c(plain, (char)byte);
      text += 3;
    } else {
      g_string_append_c(plain, *text);
    }
  }
  return g_string_free(plain, FALSE);
}

/* "SOURCE[DIRECTORY]", or for the top of the filesystem just "SOURCE". */
static void set_source(const SimRowParser *parser, char *text, SimMountRow *row) {
  char *bracket = g_str_has_suffix(text, "]") ? strstr(text, "[/") : NULL;
  if (bracket != NULL)
    *bracket = bracket[strlen(bracket) - 1] = '\0';
  row->source = keep(parser, text);
  if (row->directory == NULL)
    row->directory = keep(parser, bracket != NULL ? bracket + 1 : "/");
}

static void set_column(const SimRowParser *parser, const char *name, const char *value,
                       SimMountRow *row) {
  g_autofree char *text = g_strstrip(unescape_hex(value));
  if (g_ascii_strcasecmp(name, "TARGET") == 0)
    row->path = keep(parser, text);
  else if (g_ascii_strcasecmp(name, "SOURCE") == 0)
    set_source(parser, text, row);
  else if (g_ascii_strcasecmp(name, "FSTYPE") == 0)
    row->type = keep(parser, text);
  else if (g_ascii_strcasecmp(name, "FSROOT") == 0)
    row->directory = keep(parser, text);
  else if (g_ascii_strcasecmp(name, "MAJ:MIN") == 0 || g_str_equal(name, "MAJ_MIN"))
    row->device = keep(parser, text);
}

static gboolean has_path(const SimMountRow *row) {
  return row->path != NULL && row->path[0] == '/';
}

static gboolean parse_default_columns(const SimRowParser *parser, const char *line,
                                      SimMountRow *out) {
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(parser->forms[FORM_FINDMNT], sim_skip_tree_lines(line), 0, &match))
    return FALSE;
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  *out = (SimMountRow){0};
  set_column(parser, "TARGET", parts[1], out);
  set_column(parser, "SOURCE", parts[2], out);
  set_column(parser, "FSTYPE", parts[3], out);
  return TRUE;
}

/* Returns the cells of a line, less the lines of the tree. */
static GStrv split_cells(const char *line) {
  g_auto(GStrv) words = g_strsplit_set(line, " \t", -1);
  g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
  for (GStrv word = words; *word != NULL; word++)
    if (*sim_skip_tree_lines(*word) != '\0')
      g_strv_builder_add(cells, sim_skip_tree_lines(*word));
  return g_strv_builder_end(cells);
}

static gboolean parse_named_columns(const SimRowParser *parser, const char *line,
                                    SimMountRow *out) {
  g_auto(GStrv) cells = parser->columns != NULL ? split_cells(line) : NULL;
  if (cells == NULL || g_strv_length(cells) != g_strv_length(parser->columns))
    return FALSE;
  *out = (SimMountRow){0};
  for (guint i = 0; cells[i] != NULL; i++)
    set_column(parser, parser->columns[i], cells[i], out);
  return has_path(out);
}

static gboolean parse_pairs(const SimRowParser *parser, const char *line, SimMountRow *out) {
  g_auto(GStrv) parts = g_strsplit(line, "\"", -1);
  *out = (SimMountRow){0};
  for (GStrv part = parts; part[0] != NULL && part[1] != NULL; part += 2)
    set_column(parser, g_strstrip(g_strdelimit(part[0], "=", ' ')), part[1], out);
  return has_path(out);
}

gboolean sim_row_parser_take_header(SimRowParser *parser, const char *line) {
  if (!has_form(parser, FORM_FINDMNT_HEADER, line))
    return FALSE;
  g_strfreev(parser->columns);
  parser->columns = split_cells(line);
  return TRUE;
}

void sim_row_parser_forget_header(SimRowParser *parser) {
  g_clear_pointer(&parser->columns, g_strfreev);
}

gboolean sim_row_parser_parse(const SimRowParser *parser, const char *line, SimMountRow *out) {
  if (has_form(parser, FORM_MOUNTINFO, line) || has_form(parser, FORM_PROC_MOUNTS, line))
    return parse_with_libmount(parser, line, out);
  if (has_form(parser, FORM_FINDMNT_PAIRS, line))
    return parse_pairs(parser, line, out);
  return parse_mount(parser, line, out) || parse_named_columns(parser, line, out) ||
         parse_default_columns(parser, line, out);
}

gboolean sim_row_parser_sees_part(const SimRowParser *parser, const char *line) {
  return has_form(parser, FORM_PART, line);
}

gboolean sim_row_parser_parse_json(const SimRowParser *parser, JsonObject *entry,
                                   SimMountRow *out) {
  *out = (SimMountRow){0};
  g_autoptr(GList) names = entry != NULL ? json_object_get_members(entry) : NULL;
  for (const GList *name = names; name != NULL; name = name->next)
    if (*sim_json_get_text(entry, name->data) != '\0')
      set_column(parser, name->data, sim_json_get_text(entry, name->data), out);
  return has_path(out);
}

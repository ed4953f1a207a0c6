/* Finding the rows of mount tables and the JSON documents among the lines of a file. */
#include "base/error.h"
#include "evidence/evidence.h"
#include "evidence/pasted_text.h"
#include "net/json.h"

enum {
  MOST_LINES_OF_A_ROW = 4,
  DEEPEST_JSON = 200,
};

/* What a mail program, `grep -n`, `grep -H` or a parallel shell puts before a line. A mount's
 * source may end in a colon too. */
#define AFTER_SOURCE "on\\s|/\\S*\\s+\\S+\\s+r[ow]\\S*\\s+\\d\\s+\\d$"
#define PREFIX                                                                                     \
  "^[\\s>]*(?:\\d+:\\s*|(?<host>[^\\s:\"]+):"                                                      \
  "(?:\\s++(?!" AFTER_SOURCE ")|(?:\\d+:)?(?=\\d+ \\d+ \\d+:\\d+ )))?"
/* A prompt, a comment or a fence. */
#define SEPARATOR                                                                                  \
  "^(?:\\(\\S+\\)\\s+)?\\[?[\\w.-]+@(?<host>[\\w.-]+)[^$#%]*[$#%](?:\\s|$)|"                       \
  "^(?:\\S*|\\S+ )[$#%❯➜](?:\\s|$)|^#|^```|^~~~"
#define JSON_START "^(?:\\{\\s*(?:[\"}]|$)|\\[\\s*(?:[]{]|$))"

typedef struct {
  SimEvidence *evidence;
  const char *file;
  GStrv lines;
  guint at; /* The index of the line being read. */
  GError **error;

  GRegex *prefix, *separator, *json_start;
  SimRowParser *parser;
  SimTableBuilder *tables;
  const char *host; /* The last that a prompt named. */
  gboolean found;
} Reader;

static gboolean refuse(const Reader *reader, guint index, const char *cause, const char *hint) {
  return sim_fail(reader->error, SIM_ERROR_INVALID, "%s:%u: %s%s%s", reader->file, index + 1, cause,
                  hint != NULL ? "\nhint: " : "", hint != NULL ? hint : "");
}

/* Returns what follows the match, or NULL. `out_host` is set only if the match names one. */
static const char *skip(const Reader *reader, const GRegex *regex, const char *line,
                        const char **out_host) {
  g_autoptr(GMatchInfo) match = NULL;
  int end = 0;
  if (!g_regex_match(regex, line, 0, &match) || !g_match_info_fetch_pos(match, 0, NULL, &end))
    return NULL;
  g_autofree char *host = g_match_info_fetch_named(match, "host");
  if (out_host != NULL && host != NULL && *host != '\0')
    *out_host = sim_arena_intern(reader->evidence->arena, host);
  return line + end;
}

static gboolean read_findmnt_json(Reader *reader, JsonObject *parent, const char *member) {
  g_autoptr(GPtrArray) entries = sim_json_items(json_object_get_member(parent, member));
  for (guint i = 0; i < entries->len; i++) {
    SimMountRow row;
    if (!sim_row_parser_parse_json(reader->parser, entries->pdata[i], &row))
      return FALSE;
    sim_table_builder_add(reader->tables, reader->host, reader->at + 1, &row);
    if (!read_findmnt_json(reader, entries->pdata[i], "children"))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_object(Reader *reader, JsonObject *object) {
  if (object == NULL)
    return FALSE;
  if (json_object_has_member(object, "filesystems"))
    return read_findmnt_json(reader, object, "filesystems");
  SimEvidence *evidence = reader->evidence;
  for (guint i = 0; i < evidence->layouts->len; i++) {
    const SimLayout *layout = evidence->layouts->pdata[i];
    if (layout->read_json != NULL && layout->read_json(evidence->records, object)) {
      evidence->records_layout = layout;
      return TRUE;
    }
  }
  return FALSE;
}

/* Returns how deep in brackets the end of `line` is, stopping if that gets too deep. */
static int follow_brackets(const char *line, int depth) {
  gboolean quoted = FALSE;
  for (const char *at = line; *at != '\0' && depth <= DEEPEST_JSON; at++) {
    if (quoted && at[0] == '\\' && at[1] != '\0')
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
  }
  return depth;
}

static gboolean read_json(Reader *reader, const char *start) {
  g_autoptr(GString) text = g_string_new(start);
  guint last = reader->at;
  int depth = follow_brackets(start, 0);
  while (depth > 0 && depth <= DEEPEST_JSON && reader->lines[last + 1] != NULL) {
    const char *line = reader->lines[++last];
    g_string_append(g_string_append_c(text, '\n'), line + strspn(line, " >"));
    depth = follow_brackets(line, depth);
  }

  g_autoptr(JsonParser) parser = json_parser_new_immutable();
  if (depth != 0 || !json_parser_load_from_data(parser, text->str, (gssize)text->len, NULL))
    return refuse(reader, reader->at, "the JSON that starts here is cut short or not valid",
                  "save the command's whole output to a file, unchanged");
  JsonNode *root = json_parser_get_root(parser);
  g_autoptr(GPtrArray) objects = sim_json_items(root);
  if (!JSON_NODE_HOLDS_ARRAY(root))
    g_ptr_array_add(objects, sim_json_as_object(root));
  for (guint i = 0; i < objects->len; i++)
    if (!read_object(reader, objects->pdata[i]))
      return refuse(reader, reader->at, "this JSON is not of a kind that diagnose reads",
                    "`stagesim help diagnose` lists what it reads");
  sim_table_builder_end_output(reader->tables);
  reader->at = last;
  reader->found = TRUE;
  return TRUE;
}

/* On a narrow terminal findmnt goes on beneath a long cell, in the next cell's column. */
static gboolean parse_row(Reader *reader, const char *line, SimMountRow *out) {
  if (sim_row_parser_parse(reader->parser, line, out))
    return TRUE;
  if (*sim_skip_tree_lines(line) != '/')
    return FALSE;
  g_autoptr(GString) joined = g_string_new(line);
  for (guint i = reader->at + 1; i < reader->at + MOST_LINES_OF_A_ROW; i++) {
    const char *next = reader->lines[i];
    const char *rest = next != NULL ? sim_skip_tree_lines(next) : NULL;
    if (rest == next || !g_ascii_isspace(rest[-1]) ||
        sim_row_parser_parse(reader->parser, rest, out))
      return FALSE;
    g_string_append_printf(joined, " %s", rest);
    if (sim_row_parser_parse(reader->parser, joined->str, out)) {
      reader->at = i;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean may_be_about_a_mount(const Reader *reader, const char *line) {
  g_auto(GStrv) words = g_strsplit_set(line, " \t,;\"", -1);
  SimMountPlace place;
  for (GStrv word = words; *word != NULL; word++)
    if (sim_evidence_match(reader->evidence, *word, &place) != NULL)
      return TRUE;
  return sim_row_parser_sees_part(reader->parser, line);
}

static gboolean read_line(Reader *reader) {
  const char *host = reader->host;
  const char *line = skip(reader, reader->prefix, reader->lines[reader->at], &host);
  guint number = reader->at + 1;
  SimMountRow row;
  if (line == NULL || *line == '\0')
    return TRUE;
  if (g_regex_match(reader->json_start, line, 0, NULL))
    return read_json(reader, line);
  /* A row comes first, since a source such as "//server/share$" looks like a prompt. */
  if (*line != '#' && *line != '$' && parse_row(reader, line, &row)) {
    sim_table_builder_add(reader->tables, host, number, &row);
    reader->found = TRUE;
    return TRUE;
  }
  if (skip(reader, reader->separator, line, &reader->host) != NULL)
    sim_row_parser_forget_header(reader->parser);
  else if (!sim_row_parser_take_header(reader->parser, line) && may_be_about_a_mount(reader, line))
    return refuse(reader, reader->at,
                  "this line is not a whole row of mountinfo, `mount` or `findmnt`",
                  "if it was wrapped or cut, save the table with `cat /proc/self/mountinfo > "
                  "FILE`; if it is not a mount, take it out");
  sim_table_builder_end_output(reader->tables);
  return TRUE;
}

static gboolean refuse_other_text(const Reader *reader) {
  const GPtrArray *layouts = reader->evidence->layouts;
  for (guint i = 0; i < layouts->len; i++)
    SIM_EACH (form, ((const SimLayout *)layouts->pdata[i])->unread_forms) {
      g_autoptr(GRegex) regex = g_regex_new(form->line, 0, 0, NULL);
      for (guint at = 0; reader->lines[at] != NULL; at++)
        if (g_regex_match(regex, g_strchug(reader->lines[at]), 0, NULL))
          return refuse(reader, at, form->advice, NULL);
    }
  return sim_fail(reader->error, SIM_ERROR_INVALID,
                  "%s: this holds no mount table and no JSON\n"
                  "hint: on the node, `cat /proc/self/mountinfo` prints its table",
                  reader->file);
}

gboolean sim_evidence_read(SimEvidence *evidence, const char *file, const char *bytes, gsize len,
                           GError **error) {
  g_auto(GStrv) lines = sim_pasted_lines(bytes, len);
  if (lines == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "%s: this is not text in UTF-8 or UTF-16", file);
  g_autoptr(GRegex) prefix = g_regex_new(PREFIX, 0, 0, NULL);
  g_autoptr(GRegex) separator = g_regex_new(SEPARATOR, G_REGEX_DUPNAMES, 0, NULL);
  g_autoptr(GRegex) json_start = g_regex_new(JSON_START, 0, 0, NULL);
  g_autoptr(SimRowParser) parser = sim_row_parser_new(evidence->arena);
  g_autoptr(SimTableBuilder) tables =
      sim_table_builder_new(evidence->arena, file, &evidence->tables);
  Reader reader = {evidence, file, lines, 0, error, prefix, separator, json_start, parser, tables};
  for (; lines[reader.at] != NULL; reader.at++)
    if (!read_line(&reader))
      return FALSE;
  return reader.found || refuse_other_text(&reader);
}

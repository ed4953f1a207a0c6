#include "scenario/yaml/tree_diagnose.h"

#include "base/lookalike.h"

static const char quote_range[] = "put a range of versions in quotes, such as \">=1.8.0\"";

G_GNUC_PRINTF(5, 6)
static gboolean fail(const SimSource *source, SimPos pos, const char *hint, GError **error,
                     const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *cause = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_source_fail(source, pos, cause, hint, error);
}

static const char *line_at(const SimSource *source, guint line) {
  return sim_source_at(source, (SimPos){line, 1});
}

/* The last line before `line` with more than a comment, or 0. */
static guint previous_line(const SimSource *source, guint line) {
  guint found = 0;
  const char *at = source->text;
  for (guint number = 1; number < line && at != NULL; number++) {
    if (strchr("#\n", at[strspn(at, " \t")]) == NULL)
      found = number;
    at = strchr(at, '\n');
    at = at != NULL ? at + 1 : NULL;
  }
  return found;
}

static gboolean starts_range(const char *text) {
  gsize signs = strspn(text, "<>!=");
  return signs > 0 && g_ascii_isdigit(text[signs + strspn(text + signs, " v")]);
}

/* Looks at the line of `end`, up to and with that column. */
static gboolean check_punctuation(const SimSource *source, SimPos end, GError **error) {
  if (end.line == 0)
    return TRUE;
  const char *line = line_at(source, end.line);
  const char *at = sim_lookalike_find_in_syntax(
      line, (gsize)(sim_source_at(source, (SimPos){end.line, end.column + 1}) - line));
  if (at == NULL)
    return TRUE;
  g_autofree char *name = sim_lookalike_name(at);
  g_autofree char *remedy = sim_lookalike_remedy(at);
  return fail(source, sim_source_locate(source, (gsize)(at - source->text)), remedy, error,
              "invalid YAML: this is %s", name);
}

/* A key that is indented under a value continues that value, until its colon is met. */
static gboolean check_indentation(const SimSource *source, SimPos pos, GError **error) {
  guint above = previous_line(source, pos.line);
  const char *line = line_at(source, pos.line);
  guint indent = (guint)strspn(line, " ");
  if (above == 0 || strchr(line, ':') != sim_source_at(source, pos) ||
      indent <= strspn(line_at(source, above), " "))
    return TRUE;
  return fail(source, (SimPos){pos.line, indent + 1},
              "keys of one map, and items of one list, must start in the same column", error,
              "wrong indentation: this line is indented further than line %u, which already has a "
              "value",
              above);
}

/* Returns a new string, or NULL. */
static char *syntax_hint(const yaml_parser_t *yaml, const char *at) {
  if (g_str_has_prefix(at, "```"))
    return g_strdup("remove the lines of backticks, which are Markdown, and any text around them");
  if (*at == '[')
    return g_strdup("put a name with brackets in quotes, such as \"data[0]\"");
  if (*at == ':' || *at == '@' || *at == '%' || *at == '`' || *at == '?')
    return g_strdup("if this character is part of a value, put the value in quotes");
  if (yaml->context == NULL)
    return NULL;
  return g_strdup_printf("this was found %s that starts on line %u%s", yaml->context,
                         sim_yaml_pos(yaml->context_mark).line,
                         strstr(yaml->context, "block") != NULL ? "; check the indentation" : "");
}

gboolean sim_yaml_fail_syntax(const SimSource *source, const yaml_parser_t *yaml, GError **error) {
  if (yaml->error == YAML_READER_ERROR)
    return fail(source, sim_source_locate(source, yaml->problem_offset), NULL, error, "%s",
                yaml->problem);

  SimPos pos = sim_yaml_pos(yaml->problem_mark);
  const char *line = line_at(source, pos.line);
  guint spaces = (guint)strspn(line, " -");
  if (line[spaces] == '\t')
    return fail(source, (SimPos){pos.line, spaces + 1}, "replace each tab with spaces", error,
                "YAML does not allow a tab in indentation");

  SimPos start = yaml->error == YAML_SCANNER_ERROR ? sim_yaml_pos(yaml->context_mark) : pos;
  if (starts_range(sim_source_at(source, start)))
    return fail(source, start, quote_range, error,
                "a value that starts with \"%c\" needs quotes in YAML",
                *sim_source_at(source, start));

  if (!check_punctuation(source, (SimPos){previous_line(source, pos.line), G_MAXINT}, error) ||
      !check_punctuation(source, pos, error) ||
      (yaml->context != NULL && yaml->error == YAML_SCANNER_ERROR &&
       !check_punctuation(source, (SimPos){start.line, G_MAXINT}, error)) ||
      !check_indentation(source, pos, error))
    return FALSE;

  const char *fence = g_strstr_len(source->text, line - source->text, "\n```");
  g_autofree char *hint = syntax_hint(yaml, fence != NULL ? fence + 1 : sim_source_at(source, pos));
  return fail(source, pos, hint, error, "invalid YAML: %s",
              yaml->problem != NULL ? yaml->problem : "out of memory");
}

gboolean sim_yaml_fail_tag(const SimSource *source, SimPos pos, const char *tag, GError **error) {
  return fail(source, pos,
              starts_range(tag) ? quote_range : "put a value that starts with \"!\" in quotes",
              error, "YAML tags are not supported");
}

gboolean sim_yaml_check_not_hcl(const SimSource *source, GError **error) {
  /* After any comments, a block such as `job "web" {` or an attribute such as `id = "data"`. */
  g_autoptr(GRegex) opening =
      g_regex_new("(?:\\s++|#.*+|//.*+|/\\*(?s:.*?)\\*/)*+"
                  "([A-Za-z_][\\w-]*+(?:[ \\t]*+=[ \\t]*+[\"\\[{<\\dtf]|(?:[ "
                  "\\t]++\"[^\"\\n]*+\")*+[ \\t]*+\\{))",
                  G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int offset = 0;
  if (!g_regex_match(opening, source->text, 0, &match) ||
      !g_match_info_fetch_pos(match, 1, &offset, NULL))
    return TRUE;
  return fail(source, sim_source_locate(source, (gsize)offset),
              "a scenario describes its jobs and volumes itself, under \"steps\" and \"volumes\"; "
              "\"stagesim list\" shows examples",
              error, "this file is HCL, as a job or volume specification is, and not YAML");
}

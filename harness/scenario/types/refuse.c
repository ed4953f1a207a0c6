/* The reader's errors and hints. */
#include "base/lookalike.h"
#include "base/suggest.h"
#include "scenario/types/reader.h"

gboolean sim_refuse(SimReader *reader, const SimYaml *node, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *cause = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_source_fail(reader->source, node->pos, cause, NULL, reader->error);
}

gboolean sim_refuse_with_hint(SimReader *reader, const SimYaml *node, const char *hint,
                              const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *cause = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_source_fail(reader->source, node->pos, cause, hint, reader->error);
}

gboolean sim_refuse_kind(SimReader *reader, const SimYaml *node, const char *expected) {
  const char *found = node->kind == SIM_YAML_LIST  ? "a list"
                      : node->kind == SIM_YAML_MAP ? "a map"
                      : node->text[0] == '\0'      ? "nothing"
                      : g_strcmp0(reader->key, "secrets") == 0
                          ? "text"
                          : sim_arena_printf(reader->scratch, "\"%s\"", node->text);
  if (reader->key == NULL)
    return sim_refuse(reader, node, "expected %s, but found %s", expected, found);
  return sim_refuse(reader, node, "expected %s for \"%s\", but found %s", expected, reader->key,
                    found);
}

gboolean sim_refuse_error(SimReader *reader, const SimYaml *node, GError *cause) {
  g_autoptr(GError) owned = cause;
  return sim_refuse(reader, node, "%s", owned->message);
}

gboolean sim_refuse_unknown(SimReader *reader, const SimYaml *node, const char *what,
                            const char *text, GPtrArray *known) {
  return sim_refuse_with_hint(reader, node, sim_hint_near(reader, text, known), "\"%s\" is not %s",
                              text, what);
}

gboolean sim_forbid(SimReader *reader, const SimYaml *map, const char *key, const char *because) {
  const SimYaml *given = sim_yaml_get_key(map, key);
  return given == NULL || sim_refuse(reader, given, "\"%s\" has no effect %s", key, because);
}

gboolean sim_forbid_lookalike(SimReader *reader, const SimYaml *node, const char *at) {
  if (at == NULL || node->quoted)
    return TRUE;
  g_autofree char *name = sim_lookalike_name(at);
  g_autofree char *remedy = sim_lookalike_remedy(at);
  const char *hint =
      sim_arena_printf(reader->scratch, "%s or, if it is meant, put the value in quotes", remedy);
  return sim_refuse_with_hint(reader, node, hint, "this value has %s", name);
}

gboolean sim_forbid_both(SimReader *reader, const SimYaml *map, const char *a, const char *b) {
  const SimYaml *second = sim_yaml_get_key(map, b);
  return second == NULL || sim_yaml_get(map, a) == NULL ||
         sim_refuse(reader, second, "give \"%s\" or \"%s\", not both", a, b);
}

gboolean sim_need_either(SimReader *reader, const SimYaml *map, const char *a, const char *b) {
  if (sim_yaml_get(map, a) == NULL && sim_yaml_get(map, b) == NULL)
    return sim_refuse(reader, map, "\"%s\" needs \"%s\" or \"%s\"", reader->key, a, b);
  return sim_forbid_both(reader, map, a, b);
}

static const char *const *terminated(SimReader *reader, const GPtrArray *names) {
  const char **copy = sim_arena_array(reader->scratch, const char *, names->len + 1);
  for (guint i = 0; i < names->len; i++)
    copy[i] = names->pdata[i];
  return copy;
}

const char *sim_hint_list(SimReader *reader, const char *lead, GPtrArray *names) {
  g_autofree char *list = sim_list_words(terminated(reader, names), " or ");
  return sim_arena_printf(reader->scratch, "%s %s", lead, list);
}

const char *sim_hint_near(SimReader *reader, const char *text, GPtrArray *known) {
  const char *nearest = sim_suggest(text, terminated(reader, known));
  if (nearest != NULL)
    return sim_arena_printf(reader->scratch, "did you mean \"%s\"?", nearest);
  return known->len > 0 ? sim_hint_list(reader, "it can be", known) : NULL;
}

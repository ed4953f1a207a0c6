#include "loading.h"

#include "base/error.h"

static const char test_path[] = DATA_DIR "/test.yaml";

const SimScenario *load_on(SimArena *arena, const SimDialect *const *dialects, const char *text) {
  g_autoptr(GError) error = NULL;
  SimScenarios scenarios = {0};
  if (!sim_scenarios_load_text(arena, dialects, test_path, text, strlen(text), &scenarios, &error))
    cr_assert_fail("%s", error->message);
  return &scenarios.items[0];
}

const SimScenario *load(SimArena *arena, const char *text) {
  return load_on(arena, open_dialects(), text);
}

char *refusal_on(const SimDialect *const *dialects, const char *path, const char *text, gsize len) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GError) error = NULL;
  SimScenarios scenarios = {0};
  gboolean loaded = sim_scenarios_load_text(arena, dialects, path, text, len, &scenarios, &error);
  cr_assert_not(loaded, "accepted: %.500s", text);
  cr_assert(g_error_matches(error, SIM_ERROR, SIM_ERROR_INVALID));
  return g_strdup(error->message);
}

char *refusal(const char *text) {
  return refusal_on(open_dialects(), "test.yaml", text, strlen(text));
}

void assert_contains(const char *text, const char *part) {
  cr_expect(strstr(text, part) != NULL, "no \"%s\" in:\n%s", part, text);
}

/* Takes the mark out of `text`, and returns a new string with how its error must start. */
static char *take_mark(GString *text) {
  const char *mark = strstr(text->str, "§");
  cr_assert_not_null(mark, "no mark in %s", text->str);
  SimPos pos = {1, 1};
  for (const char *at = text->str; at < mark; at = g_utf8_next_char(at))
    pos = *at == '\n' ? (SimPos){pos.line + 1, 1} : (SimPos){pos.line, pos.column + 1};
  g_string_replace(text, "§", "", 1);
  return g_strdup_printf("test.yaml:%u:%u: ", pos.line, pos.column);
}

void assert_refusals(const SimDialect *const *dialects, const char *prefix, const Refusal *cases) {
  for (; cases->text != NULL; cases++) {
    g_autoptr(GString) text = g_string_append(g_string_new(prefix), cases->text);
    g_autofree char *start = take_mark(text);
    g_autofree char *message = refusal_on(dialects, "test.yaml", text->str, text->len);
    g_autofree char *first_line = g_strndup(message, strcspn(message, "\n"));
    cr_expect(g_str_has_prefix(message, start), "not at %s\n%s", start, message);
    assert_contains(first_line, cases->cause);
    if (cases->hint != NULL)
      assert_contains(strrchr(message, '\n'), cases->hint);
  }
}

/* Any bytes must give either a tidy error, or scenarios that can be written and loaded again. */
#include "base/error.h"
#include "base/text.h"
#include "scenario/language/load.h"
#include "scenario/language/write.h"
#include "scenario/yaml/source.h"
#include "support/open_dialect.h"
#include "systems/all.h"

/* In a folder that cannot exist, so that no fixture is ever read. */
static const char path[] = "/dev/null/fuzz.yaml";

static void check_error(const GError *error) {
  g_assert_error(error, SIM_ERROR, SIM_ERROR_INVALID);
  g_assert_true(g_str_has_prefix(error->message, path));
  g_assert_true(g_utf8_validate(error->message, -1, NULL));
  for (const char *at = error->message; *at != '\0'; at = g_utf8_next_char(at))
    g_assert_true(*at == '\n' || !sim_is_control(g_utf8_get_char(at)));
}

static void check_round_trip(SimArena *arena, const SimDialect *const *dialects,
                             const SimScenario *scenario) {
  g_autofree char *text = sim_scenario_format(scenario, NULL, ".");
  g_autoptr(GError) error = NULL;
  SimScenarios again;
  if (!sim_scenarios_load_text(arena, dialects, path, text, strlen(text), &again, &error))
    g_error("%s\n%s", text, error->message);
  g_autofree char *text_again = sim_scenario_format(&again.items[0], NULL, ".");
  g_assert_cmpstr(text, ==, text_again);
}

static void load(const SimDialect *const *dialects, const char *bytes, gsize len) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GError) error = NULL;
  SimScenarios scenarios = {0};
  if (!sim_scenarios_load_text(arena, dialects, path, bytes, len, &scenarios, &error))
    check_error(error);
  SIM_EACH (scenario, scenarios)
    check_round_trip(arena, dialects, scenario);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t len) {
  gboolean wants_open = memmem(bytes, len, "open", strlen("open")) != NULL;
  load(wants_open ? open_dialects() : sim_all_dialects(), (const char *)bytes, len);
  return 0;
}

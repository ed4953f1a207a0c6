#include "batch/filter.h"

#include "batch/suite.h"

static gboolean matches(const GRegex *filter, const char *text) {
  if (text == NULL)
    return FALSE;
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return g_regex_match(filter, valid, 0, NULL);
}

gboolean sim_filter_matches_name(const GRegex *filter, const SimScenario *scenario,
                                 const char *library) {
  return matches(filter, scenario->name) ||
         matches(filter, sim_suite_file_within(scenario, library));
}

gboolean sim_filter_matches_text(const GRegex *filter, const SimScenario *scenario) {
  SIM_EACH (link, scenario->links)
    if (matches(filter, *link))
      return TRUE;
  SIM_EACH (bug, scenario->known_bugs)
    if (matches(filter, bug->link) || matches(filter, bug->symptom))
      return TRUE;
  SIM_EACH (step, scenario->steps)
    if (matches(filter, step->message))
      return TRUE;
  return matches(filter, scenario->name) || matches(filter, scenario->about);
}

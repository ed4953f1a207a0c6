#include "support/open_dialect.h"

#include "support/keys.h"

const SimDialect *const *open_dialects(void) {
  static const SimSwitch switches[] = {{"first"}, {"second"}};
  static const SimMetric metrics[] = {{"ticks"}};
  static SimDialect dialect = {
      .name = "open",
      .title = "Open",
      .oldest = "1.0.0",
      .newest = "2.0.0",
      .releases = ">=1.0.0 <=2.0.0",
      .switches = {switches, G_N_ELEMENTS(switches)},
      .metrics = {metrics, G_N_ELEMENTS(metrics)},
  };
  static const SimDialect *const dialects[] = {&dialect, NULL};
  if (dialect.words == NULL)
    dialect.words = (const char *const *)sim_marked_words();
  return dialects;
}

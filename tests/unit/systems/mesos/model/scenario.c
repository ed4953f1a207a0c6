#include "scenario.h"

enum {
  N_SEEDS = 10
};

void assert_breaks(const char *broken, const char *head, const char *steps) {
  g_autofree char *yaml = g_strconcat("system: mesos\n", head, "steps:\n", steps, NULL);
  test_assert_breaks_on_seeds(yaml, broken, N_SEEDS);
}

void assert_passes(const char *head, const char *steps) {
  assert_breaks("", head, steps);
}

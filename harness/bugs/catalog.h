/* The bugs that a suite's scenarios record, by release. Nothing is run, so a system needs no model.
 */
#pragma once

#include "batch/suite.h"

typedef struct SimBug SimBug;

struct SimBug {
  const SimScenario *scenario; /* That reproduces it. Its `dialect` is the system. */
  const SimKnownBug *entry;    /* Has the rule that it `breaks`. */
  const SimBug *also;          /* The next scenario that states the same symptom, or NULL. */

  const char *symptom; /* What goes wrong, on one line. */
  const char *link;    /* Or NULL. */
  SimImpact impact;
  const char *versions; /* The range in which any of its scenarios has it; NULL for all. */

  /* The range from which one must upgrade to meet it; NULL if it takes no upgrade. */
  const char *upgrade_from;
  const SimScenario *workaround; /* Or NULL. See sim_bug_workaround(). */
};

typedef struct {
  SimArena *arena;
  SIM_LIST(SimBug) bugs; /* Of all systems, worst harm first. */
} SimCatalog;

/* Borrows `suite`. It leaves out scenarios that override a release's switches, since no release
 * behaves like that. A system's entries with the same symptom are one bug. Fails with
 * SIM_ERROR_INVALID if a bug's workaround is not in the suite. */
SimCatalog *sim_catalog_new(const SimSuite *suite, GError **error);
void sim_catalog_free(SimCatalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimCatalog, sim_catalog_free)

/* Whether the release has it; if it takes an upgrade, whether one to that release can meet it. */
gboolean sim_bug_affects(const SimBug *bug, const SimVersion *version);

/* One of its scenarios that reproduces it on that release, or NULL. */
const SimScenario *sim_bug_scenario(const SimBug *bug, const SimVersion *version);

/* Whether it breaks `rule`, at first or as a consequence. */
gboolean sim_bug_breaks(const SimBug *bug, SimRule rule);

/* The scenario that avoids it on that release, whose name says what to do; or NULL. A NULL
 * `version` stands for any. */
const SimScenario *sim_bug_workaround(const SimBug *bug, const SimVersion *version);

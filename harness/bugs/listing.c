#include "bugs/listing.h"

static void add(SimBugListing *listing, const SimBug *bug, SimBugGroup group,
                const SimVersion *version) {
  SimListedBug listed = {
      .bug = bug,
      .group = group,
      .fix = sim_range_find_fix(listing->dialect, bug->versions, version),
      .scenario = sim_bug_scenario(bug, version),
      .workaround = sim_bug_workaround(bug, version),
  };
  g_array_append_val(listing->bugs, listed);
  listing->counts[group]++;
}

static void add_if_met(SimBugListing *listing, const SimBug *bug) {
  gboolean upgrades = sim_version_is_set(&listing->to);
  gboolean before = sim_bug_affects(bug, &listing->from);
  gboolean after = upgrades && sim_bug_affects(bug, &listing->to);
  if (bug->upgrade_from != NULL) {
    if (after && sim_range_contains(bug->upgrade_from, &listing->from))
      add(listing, bug, SIM_BUGS_HAZARD, &listing->to);
  } else if (after) {
    add(listing, bug, before ? SIM_BUGS_REMAINING : SIM_BUGS_NEW, &listing->to);
  } else if (before && upgrades && sim_range_contains(bug->versions, &listing->to)) {
    /* The new release cannot run the scenario, which is no fix. */
    add(listing, bug, SIM_BUGS_REMAINING, &listing->from);
  } else if (before) {
    add(listing, bug, upgrades ? SIM_BUGS_FIXED : SIM_BUGS_PRESENT, &listing->from);
  }
}

SimBugListing *sim_bug_listing_new(const SimCatalog *catalog, const SimDialect *dialect,
                                   const SimVersion *from, const SimVersion *to) {
  SimBugListing *listing = g_new0(SimBugListing, 1);
  listing->dialect = dialect;
  listing->from = *from;
  if (to != NULL)
    listing->to = *to;
  listing->bugs = g_array_new(FALSE, FALSE, sizeof(SimListedBug));
  SIM_EACH (bug, catalog->bugs)
    if (bug->scenario->dialect == dialect)
      add_if_met(listing, bug);
  return listing;
}

void sim_bug_listing_free(SimBugListing *listing) {
  if (listing == NULL)
    return;
  g_array_unref(listing->bugs);
  g_free(listing);
}

/* The bugs of one release, or what an upgrade does to them. */
#pragma once

#include "bugs/catalog.h"
#include "scenario/releases.h"

typedef enum {
  SIM_BUGS_PRESENT, /* The only group, where there is no upgrade. */
  SIM_BUGS_FIXED,
  SIM_BUGS_REMAINING,
  SIM_BUGS_NEW,
  SIM_BUGS_HAZARD, /* It takes this upgrade to meet it. */
  SIM_N_BUG_GROUPS,
} SimBugGroup;

typedef struct {
  const SimBug *bug;
  SimBugGroup group;
  SimFix fix;                    /* After the later of the releases that have it. */
  const SimScenario *scenario;   /* That reproduces it on that release. */
  const SimScenario *workaround; /* On that release; or NULL. */
} SimListedBug;

typedef struct {
  const SimDialect *dialect;
  SimVersion from;
  SimVersion to; /* Not set if there is no upgrade. */
  GArray *bugs;  /* Of SimListedBug, worst harm first. */
  guint counts[SIM_N_BUG_GROUPS];
} SimBugListing;

/* Borrows `catalog`. `to` may be NULL. */
SimBugListing *sim_bug_listing_new(const SimCatalog *catalog, const SimDialect *dialect,
                                   const SimVersion *from, const SimVersion *to);
void sim_bug_listing_free(SimBugListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimBugListing, sim_bug_listing_free)

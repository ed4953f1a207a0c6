/* The library's bugs that leave a node in a given state. */
#pragma once

#include "bugs/catalog.h"
#include "diagnose/finding.h"
#include "diagnose/model_run.h"
#include "scenario/releases.h"

typedef struct {
  const SimBug *bug;
  SimFix fix;
} SimPossibleCause;

typedef SIM_LIST(SimPossibleCause) SimPossibleCauses;

typedef struct SimCauseFinder SimCauseFinder;

/* Borrows all three. */
SimCauseFinder *sim_cause_finder_new(const SimEvidence *evidence, const SimCatalog *catalog,
                                     const SimModelRunner *runner);
void sim_cause_finder_free(SimCauseFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimCauseFinder, sim_cause_finder_free)

/* The releases that may have made a node's mounts. */
typedef struct {
  SimVersion likeliest;
  gboolean known;        /* The node runs that one. */
  SimVersion legacy;     /* If set, it has run this or an older one. */
  SimVersion not_before; /* If set, it is newer than this. */
} SimNodeRelease;

/* A bug counts if it breaks the finding's rule and, where the system has a model, its scenario
 * leaves that state there. Those of the likeliest release come first, and among them the worst.
 * The result lives in the evidence's arena. */
SimPossibleCauses sim_cause_finder_find(SimCauseFinder *finder, const SimSystem *system,
                                        const SimNodeRelease *release,
                                        const SimMountFinding *finding);

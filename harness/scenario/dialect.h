/* What the scenario language knows of one system: its releases, switches and words. */
#pragma once

#include "base/list.h"
#include "base/version.h"

/* One change of behaviour between releases. Models test switches, never version numbers. */
typedef struct {
  const char *name;
  const char *releases; /* The range in which it is on; NULL if only a scenario turns it on. */
  const char *about;    /* What holds when it is on. */
  const char *link;     /* The upstream change, or NULL. */
} SimSwitch;

/* Bit `i` is the dialect's switch `i`. */
typedef guint64 SimSwitches;

typedef struct {
  SimSwitches on;
  SimSwitches off;
} SimOverrides;

typedef struct {
  const char *name;
  const char *about;
} SimMetric;

typedef struct {
  const char *name;   /* "nomad" */
  const char *title;  /* "Nomad" */
  const char *oldest; /* The oldest and newest modelled releases. */
  const char *newest;
  const char *releases; /* The range of modelled releases; it leaves out lines that never were. */
  SIM_LIST(const SimSwitch) switches;
  SIM_LIST(const SimMetric) metrics;

  /* The words that this system has and some other lacks, NULL-terminated: a verb ("drain"), or a
   * key after its place ("run.per_alloc", "volume.scope", "node.topology", "expect.claims",
   * "fixture.claims"). A word that any dialect lists is refused on those that do not. */
  const char *const *words;
} SimDialect;

SimSwitches sim_dialect_switches(const SimDialect *dialect, const SimVersion *version,
                                 SimOverrides overrides);

static inline gboolean sim_switch_is_on(SimSwitches switches, guint index) {
  return (switches >> index & 1) != 0;
}

/* What the scenario language knows of one system: its releases, switches and words. */
#pragma once

#include "base/list.h"
#include "base/version.h"
#include "scenario/cluster.h"

/* One change of behaviour between releases. Models test switches, never version numbers. */
typedef struct {
  const char *name;
  const char *releases; /* The range in which it is on; NULL if only a scenario turns it on. */
  const char *about;    /* What holds when it is on. */
  const char *link;     /* The upstream change, or NULL. */
} SimSwitch;

enum {
  SIM_MOST_SWITCHES = 128,
};

/* Bit `i` is the dialect's switch `i`. All zero has none on. */
typedef struct {
  guint64 words[SIM_MOST_SWITCHES / 64];
} SimSwitches;

typedef struct {
  SimSwitches on;
  SimSwitches off;
} SimOverrides;

typedef struct {
  const char *name;
  const char *about;
} SimMetric;

/* The releases that share a major and a minor number. */
typedef struct {
  const char *first;
  const char *last_public;     /* NULL if that is the first. */
  const char *last_enterprise; /* The last of those that only paying customers got, or NULL. */
} SimReleaseLine;

/* Keys that one system brings. They fill in a struct of its own, of `size` bytes, which the `own`
 * of a volume or a run points to. */
typedef struct {
  const struct SimKey *keys; /* See types/type.h. */
  gsize size;
} SimOwnKeys;

typedef struct {
  const char *name;   /* "nomad" */
  const char *title;  /* "Nomad" */
  const char *oldest; /* The oldest and newest modelled releases. */
  const char *newest;
  const char *releases; /* The range of modelled releases; it leaves out lines that never were. */
  SIM_LIST(const SimReleaseLine) lines; /* What was really released, oldest first. */
  const char *compared; /* The range of those that were compared with the model, or NULL. */
  SIM_LIST(const SimSwitch) switches;
  SIM_LIST(const SimMetric) metrics;

  /* Which of the language's `per_system` keys it has, NULL-terminated: a verb ("drain"), or a key
   * after its place ("run.per_alloc", "volume.group", "expect.claims", "fixture.claims"). */
  const char *const *words;

  /* Each of these may be NULL. */
  const SimOwnKeys *volume_keys;
  const SimOwnKeys *initial_volume_keys; /* More for the same struct, which no step can give. */
  const SimOwnKeys *run_keys;

  gboolean runs_without_volumes; /* Its engines take a `run` with `volumes: []`. */
  /* It promises its users that a single-node volume can have any number of tasks on that node. */
  gboolean shares_within_node;

  /* Whether those keys make a block device of every mount of the volume. May be NULL. */
  gboolean (*is_block_device)(const SimVolumeSpec *volume);
} SimDialect;

SimSwitches sim_dialect_switches(const SimDialect *dialect, const SimVersion *version,
                                 SimOverrides overrides);

static inline gboolean sim_switch_is_on(SimSwitches switches, guint index) {
  return (switches.words[index / 64] >> index % 64 & 1) != 0;
}

void sim_switch_set(SimSwitches *switches, guint index, gboolean on);
gboolean sim_switches_equal(SimSwitches a, SimSwitches b);

/* Has the switch be on or off on every release. */
void sim_overrides_set(SimOverrides *overrides, guint index, gboolean on);
gboolean sim_overrides_are_empty(SimOverrides overrides);

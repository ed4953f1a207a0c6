/* Which scenarios run, on what, and in which order. */
#pragma once

#include "batch/binaries.h"
#include "batch/suite.h"

/* A release of a model. */
typedef struct {
  const SimSystem *system;
  SimVersion version;
} SimTarget;

/* Reads "nomad@1.9.7". Fails with SIM_ERROR_INVALID unless that release is modelled. */
gboolean sim_target_parse(const SimSystem *const *systems, const char *text, SimTarget *out,
                          GError **error);

/* The same, but takes any release of any system. */
gboolean sim_release_parse(const SimSystem *const *systems, const char *text, SimTarget *out,
                           GError **error);

/* Gives the modelled release that stands for a binary: its own, or the newest if it is newer. */
gboolean sim_target_for_binary(const SimSystem *system, const SimVersion *version, SimTarget *out,
                               GError **error);

/* With only `systems` set, it selects every scenario, on the versions that its file lists. */
typedef struct {
  const SimSystem *const *systems; /* NULL-terminated, with that of every scenario. */

  /* With either, a scenario runs on those of its own system instead. */
  SIM_LIST(SimTarget) targets;
  SimProbedBinaries binaries;

  /* Must match the scenario's name or its file's path. With `searches_text`, or if no name or path
   * matches, the scenario's text will do, in any letter case. */
  GRegex *filter;
  gboolean searches_text;
  const char *library; /* The suite's folder, if it is the library. */

  const char *const *tags; /* NULL-terminated; the scenario must have one of them. */
  guint document;          /* Its place in its file, from 1. */

  guint shard; /* From 1. Tasks are dealt out in turn. */
  guint n_shards;
} SimSelection;

/* Gives one task for each scenario and version selected, in the order of the files. They live in
 * `arena`, and point into `suite` and `selection`. Fails with SIM_ERROR_INVALID if there are none.
 */
gboolean sim_plan(SimArena *arena, const SimSuite *suite, const SimSelection *selection,
                  SimTasks *out, GError **error);

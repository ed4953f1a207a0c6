/* A loaded scenario. It is plain data that a run never changes, so a shallow copy with other steps
 * is a scenario too. */
#pragma once

#include "base/redact.h"
#include "scenario/dialect.h"
#include "scenario/fixture.h"
#include "scenario/impact.h"

typedef struct {
  SimRule rule;
  const SimVolumeSpec *volume; /* Any if NULL. */
  SimNumber step;              /* Any if not given. */
} SimWaiver;

typedef struct {
  SimPos pos;
  const char *versions; /* A range; all if NULL. */
  SimRule breaks;
  SimNumber step; /* Any if not given. */
  SIM_LIST(SimRule) then;
  gboolean sometimes; /* It is a race, which one run need not show. */
  const char *link;

  const char *symptom;      /* What goes wrong, on one line; or NULL. */
  SimImpact impact;         /* As written. See sim_known_bug_impact(). */
  const char *upgrade_from; /* The range from which one must upgrade to meet it, or NULL. */
  const char *workaround;   /* A scenario's file, relative to this one's; or NULL. */
} SimKnownBug;

/* Its `impact`, or else the worst of the rules that it names. */
SimImpact sim_known_bug_impact(const SimKnownBug *bug);

/* All that is declared, whether at the top, by a step or by the fixture. */
typedef struct {
  SimPluginSpec plugin;
  SimVersion server_version;
  SIM_LIST(const SimNodeSpec *) nodes;
  SIM_LIST(const SimVolumeSpec *) volumes;
  SIM_LIST(const SimJobSpec *) jobs;
} SimDeclarations;

typedef struct {
  const char *file; /* As the user named it. */
  SimPos pos;
  guint document; /* Its place in the file, from 0. */

  const char *name;
  const char *about;
  SimStrings links;
  SimStrings tags;

  const SimDialect *dialect;
  SIM_LIST(SimVersion) versions;
  const char *requires; /* A range, or NULL. */
  SimOverrides switches;

  SimDeclarations declarations;
  SimFixture fixture;
  SimSteps steps;

  SIM_LIST(SimWaiver) allow;
  SIM_LIST(SimKnownBug) known_bugs;
  SimDuration grace;

  SimSecrets secrets; /* What no report or log may show. The text of steps is free of them. */
} SimScenario;

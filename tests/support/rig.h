/* The world, plugin and rules with no system: the test makes the CSI calls itself.
 *
 * There are nodes n1 and n2, volumes a and b (with those external IDs), and a job "web" of volume
 * a. The plugin sees each root at /csi. */
#pragma once

#include "plugin/plugin.h"
#include "rules/rules.h"

typedef struct {
  const SimScenario *scenario;
  SimSched *sched;
  SimScope *scope;
  SimWorld *world;
  SimPlugin *plugin;
  SimRules *rules;
  SimNode *n1, *n2;
} Rig;

/* Runs `body` on a fiber. `keys` and `steps` are YAML lines to add to the rig's scenario. */
void rig_run(void (*body)(Rig *), const char *keys, const char *steps);

/* Declares a test whose body has `rig`. */
#define RigTestWith(suite, name, keys, steps)                                                      \
  static void suite##_##name##_body(Rig *rig);                                                     \
  Test(suite, name) {                                                                              \
    rig_run(suite##_##name##_body, keys, steps);                                                   \
  }                                                                                                \
  static void suite##_##name##_body(Rig *rig)

#define RigTest(suite, name) RigTestWith(suite, name, "", "")

/* The step that was added at `index`, from 0. */
const SimStep *rig_step(const Rig *rig, guint index);

/* A request for `node` with a single-writer capability. Paths are relative to the root, or NULL. */
SimRequest rig_request(Rig *rig, SimCall call, const SimNode *node, const char *volume,
                       const char *staging, const char *target);

SimCode rig_call(Rig *rig, SimCall call, SimNode *node, const char *volume, const char *staging,
                 const char *target);

/* Makes a call on n1 from another fiber, and lets it get as far as it can. The result becomes the
 * call's code when it ends, and is -1 until then. */
const int *rig_call_aside(Rig *rig, SimCall call, const char *volume, const char *staging,
                          const char *target);
void rig_settle(Rig *rig);

/* Attaches, stages and publishes on n1, and asserts that each call works. */
void rig_mount(Rig *rig, const char *volume, const char *staging, const char *target);

/* Starts a task of "web" on n1 that uses `target`. */
SimAlloc *rig_start_task(Rig *rig, const char *target);

/* Asserts that just these rules and warnings broke since the last time, such as "dead-mount". */
void rig_assert_broke(Rig *rig, const char *rules);

#include "support/rig.h"

#include <criterion/criterion.h>

#include "plugin/simulated/simulated.h"
#include "support/run.h"
#include "world/node.h"
#include "world/volume.h"

typedef struct {
  Rig rig; /* First, so that a Rig leads back here. */
  void (*body)(Rig *);
  guint violations_seen, warnings_seen;
} Session;

typedef struct {
  Rig *rig;
  SimRequest request;
  int code;
} AsideCall;

static void run_body(gpointer data) {
  Session *session = data;
  session->body(&session->rig);
}

void rig_run(void (*body)(Rig *), const char *keys, const char *steps) {
  g_autofree char *yaml =
      g_strconcat("nodes: [n1, n2]\n"
                  "volumes: [{id: a, external_id: a}, {id: b, external_id: b}]\n",
                  keys, "\nsteps:\n- run: {job: web, volume: a}\n", steps, "\n", NULL);
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = test_load(arena, yaml);

  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_VIRTUAL, 0);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, NULL, NULL);
  g_autoptr(SimWorld) world = sim_world_new(sched, disk, arena, &scenario->declarations, NULL);
  g_autoptr(SimPlugin) plugin = sim_plugin_new(world, &sim_simulated_driver);
  g_autoptr(SimRules) rules = sim_rules_new(world, scenario);
  g_autoptr(SimScope) scope = sim_scope_new(sched);
  SIM_EACH (node, world->nodes)
    sim_plugin_start(plugin, node, "/csi");
  world->log.step = 1;

  Session session = {{scenario, sched, scope, world, plugin, rules, &world->nodes.items[0],
                      &world->nodes.items[1]},
                     body};
  g_autoptr(GError) error = NULL;
  cr_assert(sim_sched_run(sched, run_body, &session, SIM_FOREVER, &error), "%s", error->message);
}

const SimStep *rig_step(const Rig *rig, guint index) {
  cr_assert_lt(index + 1, rig->scenario->steps.len);
  return &rig->scenario->steps.items[index + 1];
}

static const char *plugin_path(Rig *rig, const char *path) {
  return path != NULL ? sim_arena_printf(rig->world->arena, "/csi/%s", path) : NULL;
}

SimRequest rig_request(Rig *rig, SimCall call, const SimNode *node, const char *volume,
                       const char *staging, const char *target) {
  gboolean names_node =
      call == SIM_CALL_CONTROLLER_PUBLISH || call == SIM_CALL_CONTROLLER_UNPUBLISH;
  const SimBacking *backing = volume != NULL ? sim_world_find_backing(rig->world, volume) : NULL;
  const SimVolumeOnNode *on_node = backing != NULL ? sim_backing_find_on_node(backing, node) : NULL;
  gboolean mounts = call == SIM_CALL_NODE_STAGE || call == SIM_CALL_NODE_PUBLISH;
  return (SimRequest){
      .publish_context = mounts && on_node != NULL ? on_node->publish_context : (SimMap){0},
      .call = call,
      .volume_id = volume,
      .node_id = names_node ? node->name : NULL,
      .staging_path = plugin_path(rig, staging),
      .target_path = plugin_path(rig, target),
      .capability = {SIM_ACCESS_SINGLE_NODE_WRITER, SIM_ATTACH_FILE_SYSTEM},
  };
}

SimCode rig_call(Rig *rig, SimCall call, SimNode *node, const char *volume, const char *staging,
                 const char *target) {
  SimRequest request = rig_request(rig, call, node, volume, staging, target);
  return sim_plugin_call(rig->plugin, node, &request, SIM_FOREVER).code;
}

static void call_aside(gpointer data) {
  AsideCall *call = data;
  call->code = sim_plugin_call(call->rig->plugin, call->rig->n1, &call->request, SIM_FOREVER).code;
}

const int *rig_call_aside(Rig *rig, SimCall call, const char *volume, const char *staging,
                          const char *target) {
  AsideCall *aside = sim_arena_array(rig->world->arena, AsideCall, 1);
  *aside = (AsideCall){rig, rig_request(rig, call, rig->n1, volume, staging, target), -1};
  sim_spawn(rig->scope, call_aside, aside, NULL);
  rig_settle(rig);
  return &aside->code;
}

void rig_settle(Rig *rig) {
  cr_assert_eq(sim_wait_idle(rig->sched, SIM_FOREVER), SIM_WOKEN);
}

void rig_mount(Rig *rig, const char *volume, const char *staging, const char *target) {
  cr_assert_eq(rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n1, volume, NULL, NULL), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_STAGE, rig->n1, volume, staging, NULL), 0);
  cr_assert_eq(rig_call(rig, SIM_CALL_NODE_PUBLISH, rig->n1, volume, staging, target), 0);
}

SimAlloc *rig_start_task(Rig *rig, const char *target) {
  SimAlloc *alloc =
      sim_world_add_alloc(rig->world, rig->scenario->steps.items[0].run, 0, rig->n1, NULL);
  sim_use_set_target(&alloc->uses.items[0], target);
  sim_alloc_start_task(alloc);
  sim_alloc_set_state(alloc, SIM_JOB_RUNNING);
  return alloc;
}

static void add_new(GString *names, SimViolations violations, guint *seen) {
  for (; *seen < violations.len; (*seen)++)
    g_string_append_printf(names, "%s%s", names->len > 0 ? " " : "",
                           sim_name_of(&sim_rule_names, violations.items[*seen].rule));
}

void rig_assert_broke(Rig *rig, const char *rules) {
  Session *session = (Session *)rig;
  g_autoptr(GString) names = g_string_new(NULL);
  add_new(names, sim_rules_violations(rig->rules), &session->violations_seen);
  add_new(names, sim_rules_warnings(rig->rules), &session->warnings_seen);
  cr_assert_str_eq(names->str, rules, "wanted \"%s\", got \"%s\"", rules, names->str);
}

#include "systems/swarm/model/leader.h"

#include "systems/swarm/model/controller.h"
#include "systems/swarm/model/dispatcher.h"
#include "systems/swarm/model/orchestrator.h"
#include "systems/swarm/model/scheduler.h"
#include "world/crash.h"

static void volume_changed(gpointer data, SwarmVolume *volume) {
  SwarmCluster *cluster = data;
  swarm_scheduler_volume_changed(cluster->scheduler, volume);
  swarm_controller_volume_changed(cluster->controller, volume);
  swarm_dispatcher_volume_changed(cluster->dispatcher, volume);
  swarm_orchestrator_volume_changed(cluster, volume);
}

static void volume_deleted(gpointer data, SwarmVolume *volume) {
  SwarmCluster *cluster = data;
  swarm_scheduler_volume_deleted(cluster->scheduler, volume);
}

static void task_changed(gpointer data, SwarmTask *task) {
  SwarmCluster *cluster = data;
  swarm_scheduler_task_changed(cluster->scheduler, task);
  swarm_dispatcher_task_changed(cluster->dispatcher, task);
  swarm_orchestrator_task_changed(cluster, task);
}

static void node_changed(gpointer data, SwarmNode *node) {
  SwarmCluster *cluster = data;
  swarm_scheduler_node_changed(cluster->scheduler);
  swarm_controller_node_changed(cluster->controller, node);
  swarm_orchestrator_node_changed(cluster, node);
  sim_cond_broadcast(&cluster->node_changed);
}

void swarm_leader_elect(SwarmCluster *cluster) {
  swarm_leader_step_down(cluster);
  cluster->scheduler = swarm_scheduler_new(cluster);
  cluster->controller = swarm_controller_new(cluster);
  cluster->dispatcher = swarm_dispatcher_new(cluster);
  cluster->store.watcher =
      (SwarmWatcher){volume_changed, volume_deleted, task_changed, node_changed, cluster};
}

void swarm_leader_step_down(SwarmCluster *cluster) {
  cluster->store.watcher = (SwarmWatcher){0};
  g_clear_pointer(&cluster->dispatcher, swarm_dispatcher_free);
  g_clear_pointer(&cluster->controller, swarm_controller_free);
  g_clear_pointer(&cluster->scheduler, swarm_scheduler_free);
}

static void take_over(gpointer cluster) {
  swarm_leader_elect(cluster);
}

void swarm_leader_panic(SwarmCluster *cluster, const SwarmVolume *volume, const char *cause) {
  sim_world_count(cluster->world, "manager_panics", 1);
  sim_world_note(cluster->world, NULL, volume->sim, "the leader panics: %s", cause);
  sim_world_report_crash(cluster->world, NULL, volume->sim, "the leader panicked: %s", cause);
  sim_spawn(cluster->scope, take_over, cluster, NULL);
}

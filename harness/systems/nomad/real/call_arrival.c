#include "systems/nomad/real/call_arrival.h"

#include "process/load_deadline.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/observe.h"

#define SAMPLE_INTERVAL (20 * SIM_MILLISECOND)

/* A path gets its "<job>" label only if the world knows the allocation by then. */
static void learn_of_alloc(NomadRealCluster *cluster, const char *target_path) {
  static const char prefix[] = NOMAD_REAL_PLUGIN_ROOT "/per-alloc/";
  if (target_path == NULL || !g_str_has_prefix(target_path, prefix))
    return;
  const char *rest = target_path + strlen(prefix);
  g_autofree char *id = g_strndup(rest, strcspn(rest, "/"));
  nomad_real_learn_of_alloc(id, cluster);
}

/* A storm is no less one for being slowed by load, so that time is kept out of its rate. */
static void measure_stalls(gpointer data) {
  NomadRealCluster *cluster = data;
  SimTime before = sim_now(cluster->sched);
  while (before < cluster->measured_until && sim_sleep(cluster->sched, SAMPLE_INTERVAL)) {
    SimDuration wall = sim_now(cluster->sched) - before;
    cluster->world->stalled += wall - sim_experienced_time(wall);
    before += wall;
  }
  cluster->measured_until = 0;
}

static void measure_for_a_second(NomadRealCluster *cluster) {
  if (cluster->measured_until == 0)
    sim_spawn(cluster->timers, measure_stalls, cluster, NULL);
  cluster->measured_until = sim_now(cluster->sched) + SIM_SECOND;
}

void nomad_real_admit_call(const SimRequest *request, gpointer data) {
  NomadRealCluster *cluster = data;
  if (cluster->world->log.step > 0)
    measure_for_a_second(cluster);
  learn_of_alloc(cluster, request->target_path);
}

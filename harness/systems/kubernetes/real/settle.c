/* Kubelet polls, so it never tells that it has finished. The cluster is at rest when there has been
 * nothing new in the world or the API for a quiet period: a short one if it has converged, and
 * otherwise one that outlasts all of Kubernetes's polling. */
#include "systems/kubernetes/real/settle.h"

#include "process/load_deadline.h"
#include "process/nap.h"
#include "systems/kubernetes/real/convergence.h"
#include "systems/kubernetes/real/sub_paths.h"

#define SAMPLE_INTERVAL (50 * SIM_MILLISECOND)
#define PATIENCE (120 * SIM_SECOND)

/* Kubelet and the controller manager compare what is with what should be every 100 ms. */
#define QUIET (300 * SIM_MILLISECOND)
/* Kubelet looks at its containers and its plugins once a second, and at its pods every two. */
#define LONG_QUIET (2500 * SIM_MILLISECOND)

/* On a loaded machine the polling alone keeps some thread waiting for a processor, so such time has
 * to count for something. With this, the long period is still over before the attacher's timeout.
 */
enum {
  SLOWDOWN_WHEN_BUSY = 5,
};

static gboolean harness_is_busy(const KubeCluster *cluster) {
  return cluster->changing_pods.locked || cluster->pods_need_care ||
         sim_plugin_is_working(cluster->setup->plugin);
}

static SimTime latest_news(KubeCluster *cluster) {
  SIM_EACH (node, cluster->nodes)
    kube_record_sub_paths(node);
  if (harness_is_busy(cluster) || kube_expects_recheck(cluster))
    return sim_now(cluster->sched);
  return MAX(cluster->world->log.last_news, cluster->last_progress);
}

static void measure_quiet(KubeCluster *cluster, SimDuration elapsed) {
  SimTime news = latest_news(cluster);
  if (news != cluster->quiet_since)
    cluster->quiet = 0;
  else
    cluster->quiet += sim_sandbox_is_busy() ? elapsed / SLOWDOWN_WHEN_BUSY : elapsed;
  cluster->quiet_since = news;
}

static gboolean is_at_rest(const KubeCluster *cluster) {
  return cluster->quiet >= LONG_QUIET ||
         (cluster->quiet >= QUIET && !cluster->is_recovering && kube_has_converged(cluster));
}

gboolean kube_settle(KubeCluster *cluster, const gboolean *enough, GError **error) {
  SimLoadDeadline deadline = sim_load_deadline(cluster->sched, PATIENCE);
  while (!sim_has_enough(enough)) {
    SimTime before = sim_now(cluster->sched);
    if (!sim_nap(cluster->sched, SAMPLE_INTERVAL, enough))
      return kube_cancelled(error);
    /* A nap that runs late shows load, not quiet. */
    measure_quiet(cluster, MIN(sim_now(cluster->sched) - before, 2 * SAMPLE_INTERVAL));
    if (is_at_rest(cluster)) {
      cluster->is_recovering = FALSE;
      break;
    }
    if (sim_load_deadline_has_passed(&deadline))
      return sim_program_fail(cluster->nodes.items[0].kubelet->program, error,
                              "and the rest of the cluster never came to rest");
  }
  return TRUE;
}

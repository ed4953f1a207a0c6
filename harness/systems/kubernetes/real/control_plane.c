#include "systems/kubernetes/real/control_plane.h"

#include "process/files.h"
#include "systems/kubernetes/real/api.h"

#define PATIENCE (60 * SIM_SECOND)
#define ETCD_URL "http://127.0.0.1:2379"

/* The API server makes this key for itself, and it serves for service accounts too. */
#define KEY KUBE_DIR "/apiserver.key"

static const char *const etcd_flags[] = {
    "--data-dir=" KUBE_DIR "/etcd/data",
    "--listen-client-urls=" ETCD_URL,
    "--advertise-client-urls=" ETCD_URL,
    "--listen-peer-urls=http://127.0.0.1:2380",
    "--initial-advertise-peer-urls=http://127.0.0.1:2380",
    "--initial-cluster=default=http://127.0.0.1:2380",
    "--heartbeat-interval=50",
    "--election-timeout=250",
    NULL,
};

static const char *const api_server_flags[] = {
    "--etcd-servers=" ETCD_URL,
    "--cert-dir=" KUBE_DIR,
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    "--service-cluster-ip-range=10.0.0.0/24",
    "--token-auth-file=" KUBE_DIR "/tokens",
    "--authorization-mode=AlwaysAllow",
    "--service-account-issuer=stagesim",
    "--service-account-key-file=" KEY,
    "--service-account-signing-key-file=" KEY,
    "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
    "--enable-priority-and-fairness=false",
    NULL,
};

gboolean kube_write_kubeconfig(const char *path, guint port, GError **error) {
  g_autofree char *text = g_strdup_printf(
      "apiVersion: v1\n"
      "kind: Config\n"
      "current-context: stagesim\n"
      "contexts: [{name: stagesim, context: {cluster: stagesim, user: admin}}]\n"
      "users: [{name: admin, user: {token: " KUBE_TOKEN "}}]\n"
      "clusters:\n"
      "- name: stagesim\n"
      "  cluster: {server: 'https://127.0.0.1:%u', insecure-skip-tls-verify: true}\n",
      port);
  return sim_write_file(path, text, 0600, error);
}

static gboolean etcd_is_healthy(gpointer data) {
  const KubeCluster *cluster = data;
  g_autoptr(SimHttpReply) reply = sim_http_request(
      cluster->http, &(SimHttpRequest){"GET", ETCD_URL "/health", .timeout = SIM_FOREVER}, NULL);
  return reply != NULL && strstr(reply->body->str, "true") != NULL;
}

static gboolean api_server_is_ready(gpointer cluster) {
  return kube_api_has(cluster, "/api/v1/namespaces/default") && kube_api_has(cluster, "/readyz");
}

static gboolean start_and_await(KubeCluster *cluster, KubeAgent *agent, const char *const *flags,
                                gboolean (*is_ready)(gpointer), GError **error) {
  KubeGoal goal = {is_ready, cluster, PATIENCE, agent, "never became ready"};
  return kube_agent_start(agent, cluster->setup->binaries.items, flags, error) &&
         kube_await(cluster, &goal, error);
}

static gboolean start_controller_manager(KubeCluster *cluster, GError **error) {
  const char *flags[] = {
      ("--kubeconfig=" KUBE_ADMIN_CONFIG),
      "--controllers=attachdetach,persistentvolume-binder,pvc-protection,pv-protection",
      "--leader-elect=false",
      "--secure-port=0",
      "--pvclaimbinder-sync-period=1s",
      "--kube-api-qps=500",
      "--kube-api-burst=500",
      ("--flex-volume-plugin-dir=" KUBE_DIR "/flex"),
      sim_range_contains("<1.22.0", &cluster->setup->version) ? "--port=0" : NULL,
      NULL,
  };
  return kube_agent_start(cluster->controller_manager, cluster->setup->binaries.items, flags,
                          error);
}

static gboolean make_agent(KubeCluster *cluster, const char *name, KubeAgent **out,
                           GError **error) {
  *out = kube_agent_new(cluster->setup, name, NULL, KUBE_DIR, error);
  return *out != NULL;
}

gboolean kube_start_control_plane(KubeCluster *cluster, GError **error) {
  cluster->http = sim_http_new(cluster->sched, error);
  return cluster->http != NULL && make_agent(cluster, "etcd", &cluster->etcd, error) &&
         make_agent(cluster, "kube-apiserver", &cluster->api_server, error) &&
         make_agent(cluster, "kube-controller-manager", &cluster->controller_manager, error) &&
         sim_write_file(KUBE_DIR "/tokens", KUBE_TOKEN ",admin,1,system:masters\n", 0600, error) &&
         kube_write_kubeconfig(KUBE_ADMIN_CONFIG, KUBE_API_PORT, error) &&
         start_and_await(cluster, cluster->etcd, etcd_flags, etcd_is_healthy, error) &&
         start_and_await(cluster, cluster->api_server, api_server_flags, api_server_is_ready,
                         error) &&
         start_controller_manager(cluster, error);
}

gboolean kube_restart_controller_manager(KubeCluster *cluster, const SimStep *step,
                                         GError **error) {
  if (sim_mutex_lock(cluster->sched, &cluster->controller_turn, SIM_FOREVER) != SIM_WOKEN)
    return kube_cancelled(error);
  sim_program_kill_and_reap(cluster->controller_manager->program);
  gboolean done = (sim_sleep(cluster->sched, step->duration) || kube_cancelled(error)) &&
                  start_controller_manager(cluster, error);
  cluster->is_recovering = TRUE;
  sim_mutex_unlock(&cluster->controller_turn);
  return done;
}

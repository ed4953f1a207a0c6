#include "systems/nomad/real/config.h"

#include "process/files.h"
#include "systems/nomad/real/names.h"

/* Only keys that every release from 1.3 knows: an unknown one stops the agent. */
#define COMMON                                                                                     \
  "name = \"%s\"\n"                                                                                \
  "data_dir = \"%s/data\"\n"                                                                       \
  "datacenter = \"" NOMAD_REAL_DATACENTER "\"\n"                                                   \
  "log_level = \"DEBUG\"\n"                                                                        \
  "disable_update_check = true\n"                                                                  \
  "bind_addr = \"127.0.0.1\"\n"                                                                    \
  "ports { http = %u }\n"                                                                          \
  "advertise {\n"                                                                                  \
  "  http = \"127.0.0.1\"\n"                                                                       \
  "  rpc = \"127.0.0.1:%u\"\n"                                                                     \
  "  serf = \"127.0.0.1\"\n"                                                                       \
  "}\n"                                                                                            \
  "consul {\n"                                                                                     \
  "  auto_advertise = false\n"                                                                     \
  "  server_auto_join = false\n"                                                                   \
  "  client_auto_join = false\n"                                                                   \
  "}\n"                                                                                            \
  "telemetry { collection_interval = \"10s\" }\n"

/* A silent node is marked down after about 20 s. That is the middle of the default's range, without
 * its spread, and leaves a restarting client ample time on a loaded machine. */
#define SERVER                                                                                     \
  "server {\n"                                                                                     \
  "  enabled = true\n"                                                                             \
  "  bootstrap_expect = 1\n"                                                                       \
  "  num_schedulers = 2\n"                                                                         \
  "  min_heartbeat_ttl = \"2s\"\n"                                                                 \
  "  heartbeat_grace = \"18s\"\n"                                                                  \
  "}\n"

/* So much room that it never decides a placement, nor makes the client collect allocations. */
#define CLIENT                                                                                     \
  "plugin \"" NOMAD_REAL_TASK_DRIVER_NAME "\" {}\n"                                                \
  "client {\n"                                                                                     \
  "  enabled = true\n"                                                                             \
  "  servers = [\"127.0.0.1:%u\"]\n"                                                               \
  "  network_interface = \"lo\"\n"                                                                 \
  "  cpu_total_compute = 1000000\n"                                                                \
  "  memory_total_mb = 1000000\n"                                                                  \
  "  gc_disk_usage_threshold = 100\n"                                                              \
  "  gc_inode_usage_threshold = 100\n"                                                             \
  "  gc_max_allocs = 100000\n"                                                                     \
  "  options {\n"                                                                                  \
  "    \"driver.allowlist\" = \"" NOMAD_REAL_TASK_DRIVER_NAME "\"\n"                               \
  "    \"fingerprint.denylist\" = \"env_aws,env_azure,env_digitalocean,env_gce,consul,vault\"\n"   \
  "  }\n"                                                                                          \
  "}\n"

gboolean nomad_real_write_file(const char *dir, const char *name, const char *text, int mode,
                               GError **error) {
  g_autofree char *path = g_build_filename(dir, name, NULL);
  return sim_write_file(path, text, mode, error);
}

gboolean nomad_real_config_write_server(const char *dir, GError **error) {
  g_autofree char *text = g_strdup_printf(COMMON SERVER, "server", dir, NOMAD_REAL_SERVER_PORT,
                                          NOMAD_REAL_STATUS_DELAY_PORT);
  return nomad_real_write_file(dir, "agent.hcl", text, 0644, error);
}

gboolean nomad_real_config_write_client(const NomadRealClientConfig *client, GError **error) {
  g_autofree char *text =
      g_strdup_printf(COMMON CLIENT, client->name, client->dir, client->port,
                      NOMAD_REAL_STATUS_DELAY_PORT, NOMAD_REAL_STATUS_DELAY_PORT);

  return nomad_real_write_file(client->dir, "agent.hcl", text, 0644, error) &&
         nomad_real_write_file(client->dir, "data/client/client-id", client->id, 0600, error) &&
         sim_write_link(client->plugin_root, client->root, error);
}

#define PEER "{\"id\": \"%s\", \"address\": \"127.0.0.1:%u\"}"

gboolean nomad_real_config_write_peers(const char *dir, gboolean with_absent_peer, GError **error) {
  g_autofree char *path = g_build_filename(dir, "data/server/node-id", NULL);
  g_autofree char *id = NULL;
  if (!g_file_get_contents(path, &id, NULL, error))
    return FALSE;
  g_autofree char *absent = g_strdup_printf(", " PEER, "ffffffff-0000-4000-8000-000000000000",
                                            NOMAD_REAL_ABSENT_PEER_PORT);
  g_autofree char *text = g_strdup_printf("[" PEER "%s]", id, NOMAD_REAL_STATUS_DELAY_PORT,
                                          with_absent_peer ? absent : "");
  return nomad_real_write_file(dir, "data/server/raft/peers.json", text, 0600, error);
}

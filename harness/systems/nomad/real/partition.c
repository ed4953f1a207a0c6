#include "systems/nomad/real/partition.h"

#include "net/socket.h"

#include "systems/nomad/real/plugin_jobs.h"

/* Clients all take the address that the server advertises, so only the kernel can tell them apart.
 */
NomadRealClient *nomad_real_find_caller(const NomadRealCluster *cluster, int fd) {
  guint64 inode = sim_socket_peer_inode(fd);
  SIM_EACH (client, cluster->clients)
    if (inode != 0 && sim_program_has_socket(client->agent->program, inode))
      return client;
  return NULL;
}

gboolean nomad_real_partition_node(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  NomadRealClient *client = nomad_real_client(cluster, step->select.node);
  client->has_been_away = TRUE;
  if (!step->enable)
    return nomad_real_note_lost_plugin(client, error);
  sim_scope_cancel(client->connections);
  return TRUE;
}

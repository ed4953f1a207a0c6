/* The agents' folders: each has an agent.hcl, and the agent's data under data/. */
#pragma once

#include <glib.h>

typedef struct {
  const char *dir;
  const char *name; /* From nomad_real_name(). */
  const char *id;   /* A UUID. */
  guint port;
  const char *root;        /* The node's folder on the simulated disk. */
  const char *plugin_root; /* Where the client looks for that. */
} NomadRealClientConfig;

gboolean nomad_real_config_write_server(const char *dir, GError **error);
gboolean nomad_real_config_write_client(const NomadRealClientConfig *client, GError **error);

/* Makes the folders that it needs. */
gboolean nomad_real_write_file(const char *dir, const char *name, const char *text, int mode,
                               GError **error);

/* Has a stopped server start again with these Raft peers: itself, and perhaps one that is absent.
 */
gboolean nomad_real_config_write_peers(const char *dir, gboolean with_absent_peer, GError **error);

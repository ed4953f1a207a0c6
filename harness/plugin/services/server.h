/* One node's plugin instance, served as the CSI Identity, Controller and Node services. */
#pragma once

#include "plugin/plugin.h"

typedef struct CsiServer CsiServer;

typedef struct {
  SimWorld *world;
  SimPlugin *plugin;
  SimNode *node;

  /* Sees each request before the plugin does, on the call's fiber, and may wait. May be NULL. */
  void (*before_call)(const SimRequest *request, gpointer data);
  gpointer data;

  /* Confirm capabilities without repeating them. Nomad fails to match a block capability in a list
   * of several, even one that it sent. */
  gboolean confirms_briefly;

  SimPluginPart part; /* Which of the node's instances it is. */
} CsiEndpoint;

/* Listens on the Unix socket `path`. Starting and stopping the instance is left to the caller. */
CsiServer *csi_server_new(const CsiEndpoint *endpoint, const char *path, GError **error);
void csi_server_free(CsiServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsiServer, csi_server_free)

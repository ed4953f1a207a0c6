#include "plugin/services/server.h"

#include "net/grpc/server.h"
#include "plugin/services/adapter.h"

struct CsiServer {
  CsiEndpoint endpoint;
  GrpcServer *grpc;
};

CsiServer *csi_server_new(const CsiEndpoint *endpoint, const char *path, GError **error) {
  g_autoptr(CsiServer) server = g_new0(CsiServer, 1);
  server->endpoint = *endpoint;
  server->grpc =
      grpc_server_new(endpoint->world->sched, path, csi_service(&server->endpoint), error);
  return server->grpc != NULL ? g_steal_pointer(&server) : NULL;
}

void csi_server_free(CsiServer *server) {
  if (server == NULL)
    return;
  grpc_server_free(server->grpc);
  g_free(server);
}

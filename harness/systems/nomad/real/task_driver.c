/* The driver as a plugin: how Nomad starts it, learns what it is, and ends it. */
#include "systems/nomad/real/task_driver.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "net/grpc/server.h"
#include "systems/nomad/real/config.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/task_driver.pb-c.h"
#include "systems/nomad/real/task_driver_service.h"

enum {
  PLUGIN_TYPE_DRIVER = 2,
};

/* Nomad starts it several times per boot, and each time waits for it to exit after a Shutdown call.
 * So it stays until a line comes down a pipe. */
#define SCRIPT                                                                                     \
  "#!/bin/sh\n"                                                                                    \
  "exec <'%s'\n"                                                                                   \
  "echo '1|2|unix|%s|grpc'\n"                                                                      \
  "read -r _\n"

struct NomadRealTaskDriver {
  NomadRealTaskDriverOptions options; /* First, because that is what the Driver service takes. */
  GrpcServer *server;
  int dismissals;
};

static void plugin_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                        gpointer data G_GNUC_UNUSED) {
  Driver__PluginInfo reply = DRIVER__PLUGIN_INFO__INIT;
  reply.type = PLUGIN_TYPE_DRIVER;
  reply.plugin_api_versions = (char *[]){(char *)"v0.1.0"};
  reply.n_plugin_api_versions = 1;
  reply.plugin_version = (char *)"v1.0.0";
  reply.name = (char *)NOMAD_REAL_TASK_DRIVER_NAME;
  grpc_call_send(call, &reply.base);
}

static void acknowledge(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                        gpointer data G_GNUC_UNUSED) {
  Driver__Empty reply = DRIVER__EMPTY__INIT;
  grpc_call_send(call, &reply.base);
}

static void shut_down(GrpcCall *call, gconstpointer message, gpointer data) {
  const NomadRealTaskDriver *task_driver = data;
  if (write(task_driver->dismissals, "\n", 1) != 1)
    grpc_call_fail(call, SIM_CODE_INTERNAL, "cannot end the script: %s", g_strerror(errno));
  acknowledge(call, message, data);
}

static const GrpcMethod plugin_methods[] = {
    {"/hashicorp.nomad.plugins.base.proto.BasePlugin/PluginInfo", &driver__empty__descriptor,
     plugin_info},
    {"/hashicorp.nomad.plugins.base.proto.BasePlugin/ConfigSchema", &driver__empty__descriptor,
     acknowledge},
    {"/hashicorp.nomad.plugins.base.proto.BasePlugin/SetConfig", &driver__empty__descriptor,
     acknowledge},
    {"/plugin.GRPCController/Shutdown", &driver__empty__descriptor, shut_down},
    {0},
};

NomadRealTaskDriver *nomad_real_task_driver_new(const NomadRealTaskDriverOptions *options,
                                                GError **error) {
  static const GrpcMethod *const tables[] = {plugin_methods, nomad_real_task_driver_methods, NULL};
  /* A client that was killed tries its last driver's socket first, and must find it gone. */
  g_autofree char *socket = g_strdup_printf("%s/driver-%u.sock", options->dir, options->boot);
  g_autofree char *pipe = g_strdup_printf("%s/driver-%u.pipe", options->dir, options->boot);
  g_autofree char *script = g_strdup_printf(SCRIPT, pipe, socket);

  g_autoptr(NomadRealTaskDriver) task_driver = g_new0(NomadRealTaskDriver, 1);
  task_driver->options = *options;
  task_driver->dismissals =
      mkfifo(pipe, 0600) == 0 ? open(pipe, O_RDWR | O_CLOEXEC | O_NONBLOCK) : -1;
  if (task_driver->dismissals < 0) {
    sim_fail_errno(error, errno, "cannot make %s", pipe);
    return NULL;
  }
  if (!nomad_real_write_file(options->dir, "data/plugins/" NOMAD_REAL_TASK_DRIVER_NAME, script,
                             0755, error))
    return NULL;
  task_driver->server =
      grpc_server_new(options->sched, socket, (GrpcService){tables, task_driver}, error);
  return task_driver->server != NULL ? g_steal_pointer(&task_driver) : NULL;
}

void nomad_real_task_driver_free(NomadRealTaskDriver *task_driver) {
  if (task_driver == NULL)
    return;
  grpc_server_free(task_driver->server);
  if (task_driver->dismissals >= 0)
    close(task_driver->dismissals);
  g_free(task_driver);
}

/* The SimDriver's functions for a run's set-up and the life of its nodes. */
#include <errno.h>
#include <fcntl.h>

#include "base/error.h"
#include "plugin/proxy/state.h"

typedef struct {
  SimDriver driver;
  const SimDriverSpec *spec;
} ProxyDriver;

static gpointer create(const SimDriver *driver, SimWorld *world) {
  Proxy *proxy = g_new(Proxy, 1);
  *proxy = (Proxy){
      .spec = ((const ProxyDriver *)driver)->spec,
      .world = world,
      .nodes = {sim_arena_array(world->arena, ProxyNode, world->nodes.len), world->nodes.len},
      .volumes = g_hash_table_new(NULL, NULL),
      .backings = g_hash_table_new(g_str_hash, g_str_equal),
      .filled = g_hash_table_new(NULL, NULL),
      .mount_table = -1,
      .mounts = g_hash_table_new(NULL, NULL),
  };
  sim_created_names_init(&proxy->names, world);
  SIM_EACH (node, world->nodes) {
    ProxyNode *host = proxy_node(proxy, node);
    *host = (ProxyNode){.proxy = proxy,
                        .node = node,
                        .plugin.host = host,
                        .controller.host = host,
                        .paths = g_hash_table_new(g_str_hash, g_str_equal)};
  }
  return proxy;
}

static void kill_processes(ProxyNode *host) {
  proxy_process_kill(&host->plugin);
  proxy_process_kill(&host->controller);
}

static void free_proxy(gpointer self) {
  Proxy *proxy = self;
  SIM_EACH (host, proxy->nodes) {
    kill_processes(host);
    sim_program_free(host->plugin.program);
    sim_program_free(host->controller.program);
    sim_output_free(host->plugin.output);
    sim_output_free(host->controller.output);
    g_hash_table_unref(host->paths);
  }
  sim_created_names_clear(&proxy->names);
  g_hash_table_unref(proxy->volumes);
  g_hash_table_unref(proxy->backings);
  g_hash_table_unref(proxy->filled);
  g_hash_table_unref(proxy->mounts);
  sim_fd_close(&proxy->mount_table);
  g_free(proxy);
}

static gboolean give_state(Proxy *proxy, GError **error) {
  SimContents *state = NULL;
  SIM_EACH (host, proxy->nodes) {
    if (state == NULL || !proxy->spec->shares_state)
      state = sim_disk_add_contents(proxy->world->disk, error);
    if (state == NULL)
      return FALSE;
    sim_contents_set_label(state, "state");
    host->node->driver_state = state;
    host->root_dir = sim_arena_printf(proxy->world->arena, "%s/%s",
                                      sim_disk_host_dir(proxy->world->disk), host->node->name);
  }
  return TRUE;
}

/* What a driver writes is taken to reach the disk by the end of its call. A real kernel writes it
 * back within seconds, and a power loss should not depend on those. */
void proxy_flush_state(const ProxyNode *host) {
  sim_contents_flush(host->node->driver_state, host->node->root);
}

static gboolean prepare(gpointer self, const char *log_dir, GError **error) {
  Proxy *proxy = self;
  proxy->log_dir = log_dir;
  if (sim_disk_host_dir(proxy->world->disk) == NULL)
    return sim_fail(error, SIM_ERROR_FAILED, "a real driver needs the FUSE disk");
  proxy->mount_table = open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC);
  if (proxy->mount_table < 0)
    return sim_fail_errno(error, errno, "cannot watch the mount table");
  if (!give_state(proxy, error))
    return FALSE;
  SIM_EACH (host, proxy->nodes)
    if (!proxy_process_start(&host->plugin, error))
      return FALSE;
  if (!proxy_learn_capabilities(proxy, error))
    return FALSE;
  SIM_EACH (volume, proxy->world->volumes)
    if (!proxy_provision(proxy, volume->declared, error))
      return FALSE;
  SIM_EACH (host, proxy->nodes)
    proxy_flush_state(host);
  return proxy_learn_access_modes(proxy, error);
}

static void use_old_build(gpointer self, const SimNode *node, gboolean old) {
  proxy_node(self, node)->runs_old_build = old;
}

static void start(gpointer self, const SimNode *node) {
  ProxyNode *host = proxy_node(self, node);
  GError *error = NULL;
  host->stopped = FALSE;
  if (host->plugin.pid == 0 && !proxy_process_start(&host->plugin, &error))
    sim_sched_abort(node->world->sched, error);
}

static void catch_up(gpointer self) {
  Proxy *proxy = self;
  GError *error = NULL;
  /* On a model's clock nothing else would hear of a process that has exited. */
  sim_sched_poll_outside(proxy->world->sched);
  if (!proxy_follow_mounts(proxy, &error))
    sim_sched_abort(proxy->world->sched, error);
}

static void stop(gpointer self, const SimNode *node) {
  ProxyNode *host = proxy_node(self, node);
  sim_sched_poll_outside(node->world->sched);
  host->stopped = TRUE;
  kill_processes(host);
  catch_up(self);
  proxy_flush_state(host);
}

static gboolean is_working(gpointer self) {
  return ((const Proxy *)self)->n_working > 0;
}

static void expect_create(gpointer self, const char *name, SimVolume *volume) {
  sim_created_names_expect(&((Proxy *)self)->names, name, volume);
}

static SimBacking *resolve(gpointer self, const SimRequest *request) {
  return sim_created_names_resolve(&((Proxy *)self)->names, request);
}

static SimStrings list_shown(SimArena *arena, const SimDriverSpec *spec) {
  const SimDriverCommand *commands[] = {&spec->command, &spec->controller, &spec->upgrade_from};
  SimStrings shown = {
      sim_arena_array(arena, const char *, spec->show.len + G_N_ELEMENTS(commands))};
  SIM_EACH (path, spec->show)
    shown.items[shown.len++] = *path;
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (commands[i]->program != NULL)
      shown.items[shown.len++] = commands[i]->program;
  return shown;
}

const SimDriver *sim_proxy_driver_new(SimArena *arena, const SimDriverSpec *spec) {
  const SimRealDriver real = {
      .file = spec->file,
      .shown = list_shown(arena, spec),
      .has_old_build = spec->upgrade_from.words.len > 0,
      .prepare = prepare,
      .use_old_build = use_old_build,
      .start = start,
      .stop = stop,
      .catch_up = catch_up,
      .is_working = is_working,
      .relay = proxy_relay,
  };
  const ProxyDriver driver = {
      .driver = {.create = create,
                 .free = free_proxy,
                 .expect_create = expect_create,
                 .resolve = resolve,
                 .serve = proxy_serve,
                 .real = sim_arena_copy(arena, &real, sizeof real)},
      .spec = spec,
  };
  return sim_arena_copy(arena, &driver, sizeof driver);
}

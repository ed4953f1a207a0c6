#include <errno.h>
#include <glib-unix.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include "base/error.h"
#include "cli/args.h"
#include "cli/console.h"
#include "cli/spawn.h"
#include "plugin/services/server.h"
#include "plugin/simulated/simulated.h"
#include "sandbox/sandbox.h"
#include "world/node.h"

#define SCHEME "unix://"
#define NODE_NAME "n1"

static const CliOption option_endpoint = {"endpoint", "unix://PATH",
                                          "The socket to listen on (required)"};
static const CliOption option_strict = {
    "strict", NULL, "Refuse all that the CSI specification has a plugin refuse"};
static const CliOption option_trace = {"trace", NULL, "Print each call on standard error"};

typedef struct {
  const char *socket;
  GStrv program; /* Or NULL. */
  gboolean strict, trace;

  SimSched *sched;
  pid_t child;
  int status;
  SimCond over;
} Service;

/* Blocks the signals that end the service, and SIGCHLD, so that they can be waited for. */
static sigset_t block_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGHUP);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  return signals;
}

static gboolean on_signal(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data) {
  Service *service = data;
  struct signalfd_siginfo info;
  int status = 0;
  if (read(fd, &info, sizeof info) != sizeof info)
    return G_SOURCE_CONTINUE;

  if (service->child == 0) {
    sim_cond_signal(&service->over);
  } else if (waitpid(service->child, &status, WNOHANG) > 0) {
    service->child = 0;
    service->status = cli_status_of_wait(status);
    sim_cond_signal(&service->over);
  } else if (info.ssi_signo != SIGCHLD && info.ssi_code != SI_KERNEL) {
    /* One from the terminal has reached the program already. */
    kill(service->child, (int)info.ssi_signo);
  }
  return G_SOURCE_CONTINUE;
}

static gboolean start_program(Service *service) {
  g_autofree char *endpoint = g_strconcat(SCHEME, service->socket, NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "CSI_ENDPOINT", endpoint, TRUE);
  service->status = cli_spawn(service->program, environment, NULL, NULL, &service->child);
  return service->status == 0;
}

static void attend(gpointer data) {
  Service *service = data;
  if (service->program == NULL)
    cli_notice("serving node " NODE_NAME " on " SCHEME "%s", service->socket);
  else if (!start_program(service))
    return;
  sim_cond_wait(service->sched, &service->over, SIM_FOREVER);
}

static void trace_call(gpointer data G_GNUC_UNUSED, const SimCallInfo *call,
                       const SimResponse *response, gboolean changed G_GNUC_UNUSED) {
  const SimRequest *request = call->request;
  const char *words[] = {request->name, request->volume_id, request->node_id, request->staging_path,
                         request->target_path};
  g_autoptr(GString) line = g_string_new(sim_name_of(&sim_call_names, request->call));
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (words[i] != NULL)
      g_string_append_printf(line, " %s", words[i]);
  cli_print(stderr, "%s: %s\n", line->str, sim_name_of(&sim_code_names, response->code));
}

static gboolean serve_world(Service *service, SimWorld *world, GError **error) {
  /* A client chooses its own paths, anywhere. */
  SimNode *node = &world->nodes.items[0];
  node->root = sim_disk_add_host_root(world->disk, error);
  if (node->root == NULL)
    return FALSE;
  if (service->trace)
    world->observer.call_completed = trace_call;

  g_autoptr(SimPlugin) plugin = sim_plugin_new(world, &sim_simulated_driver);
  sim_plugin_start(plugin, node, "/");
  sigset_t signals = block_signals();
  g_autoptr(CsiServer) server =
      csi_server_new(&(CsiEndpoint){world, plugin, node}, service->socket, error);
  if (server == NULL)
    return FALSE;

  int fd = signalfd(-1, &signals, SFD_CLOEXEC);
  if (fd < 0)
    return sim_fail_errno(error, errno, "cannot wait for signals");
  guint watch = g_unix_fd_add(fd, G_IO_IN, on_signal, service);
  gboolean served = sim_sched_run(service->sched, attend, service, SIM_FOREVER, error);
  g_source_remove(watch);
  close(fd);
  return served;
}

static int serve_in_sandbox(SimFuseLink *link, gpointer data) {
  Service *service = data;
  const SimNodeSpec *node = &(SimNodeSpec){.name = NODE_NAME};
  SimDeclarations declarations = {.plugin = {TRUE, TRUE, TRUE, TRUE, TRUE, service->strict},
                                  .nodes = {&node, 1}};

  g_autoptr(GError) error = NULL;
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = service->sched = sim_sched_new(stacks, SIM_CLOCK_REAL, 0);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, link, &error);
  g_autoptr(SimWorld) world =
      disk ? sim_world_new(sched, disk, arena, &declarations, &error) : NULL;
  if (world != NULL && serve_world(service, world, &error))
    return service->status;
  cli_notice("%s", error->message);
  return g_error_matches(error, SIM_ERROR, SIM_ERROR_INVALID) ? CLI_EXIT_USAGE : CLI_EXIT_MACHINE;
}

/* Dying of a signal here would kill the sandbox before it could remove its socket. */
static void relay_signals_until_end(pid_t sandbox) {
  sigset_t signals = block_signals();
  siginfo_t info = {0};
  while (waitid(P_PID, (id_t)sandbox, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0) {
    int number = sigwaitinfo(&signals, NULL);
    if (number > 0 && number != SIGCHLD)
      kill(sandbox, number);
  }
}

static gboolean serve(const CliArgs *args, int *out_status, GError **error) {
  const char *endpoint = cli_args_text(args, &option_endpoint);
  if (endpoint == NULL || !g_str_has_prefix(endpoint, SCHEME) || endpoint[strlen(SCHEME)] == '\0')
    return sim_fail(error, SIM_ERROR_INVALID,
                    "serve needs a Unix socket, such as --endpoint unix:///tmp/csi.sock");

  g_autofree char *socket = g_canonicalize_filename(endpoint + strlen(SCHEME), NULL);
  Service service = {socket, args->program, cli_args_has(args, &option_strict),
                     cli_args_has(args, &option_trace)};
  SimSandboxOptions options = {args->program != NULL ? SIM_SANDBOX_TERMINAL : SIM_SANDBOX_PLAIN};
  g_autoptr(SimSandbox) sandbox = sim_sandbox_start(&options, serve_in_sandbox, &service, error);
  if (sandbox == NULL)
    return FALSE;
  relay_signals_until_end(sim_sandbox_pid(sandbox));
  return sim_sandbox_wait(sandbox, out_status, error);
}

const CliCommand cli_serve_command = {
    .name = "serve",
    .takes_program = TRUE,
    .summary = "Serve the simulated plugin to any CSI client",
    .about =
        "Serves the CSI Identity, Controller and Node services of one node, " NODE_NAME
        ", until interrupted. Volumes are kept in memory, and are mounted in a private mount "
        "namespace at whatever paths the client names.\n"
        "With CMD, runs it in that namespace with CSI_ENDPOINT set, and exits with its status.",
    .example = "serve --endpoint unix:///tmp/csi.sock -- csi-sanity --csi.endpoint /tmp/csi.sock",
    .options = CLI_OPTIONS(&option_endpoint, &option_strict, &option_trace),
    .run = serve,
};

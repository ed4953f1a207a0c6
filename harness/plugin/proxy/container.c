/* Starting a process of the driver as a container runtime would: with mounts and processes of its
 * own, and its node's root shared with the harness. It sees nothing else of the disk. */
#include <errno.h>
#include <fcntl.h>
#include <linux/close_range.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "disk/outside.h"
#include "plugin/proxy/state.h"

#define DEFAULT_PATH "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
#define SOCKET PROXY_SOCKET_DIR "/" PROXY_SOCKET_NAME
#define PLAIN_DATA (MS_NOSUID | MS_NODEV)

typedef struct {
  ProxyProcess *process;
  const SimDriverCommand *command;
  const char *values[SIM_N_VARIABLES];
  const char *state_dir;
} Launch;

static GStrv expand_arguments(const Launch *launch) {
  SimStrings words = launch->command->words;
  GStrv arguments = g_new0(char *, words.len + 1);
  /* A program that looks for its own files beside argv[0] must find them. */
  arguments[0] = g_strdup(strchr(words.items[0], '/') ? launch->command->program : words.items[0]);
  for (guint i = 1; i < words.len; i++)
    arguments[i] = sim_variables_expand(words.items[i], launch->values, NULL);
  return arguments;
}

static GStrv expand_environment(const Launch *launch) {
  static const char *const defaults[] = {"PATH=" DEFAULT_PATH, "HOME=" PROXY_FILES,
                                         "TMPDIR=" PROXY_DIR "/tmp", "CSI_ENDPOINT=unix://" SOCKET,
                                         NULL};
  GStrv environment = g_strdupv((GStrv)defaults);
  SIM_EACH (pair, launch->process->host->proxy->spec->env) {
    g_autofree char *value = sim_variables_expand(pair->value, launch->values, NULL);
    environment = g_environ_setenv(environment, pair->key, value, TRUE);
  }
  return environment;
}

static gboolean write_files(const Launch *launch) {
  SIM_EACH (file, launch->process->host->proxy->spec->files) {
    g_autofree char *text = sim_variables_expand(file->value, launch->values, NULL);
    g_autofree char *parent = g_path_get_dirname(file->key);
    if (g_mkdir_with_parents(parent, 0755) != 0 ||
        !g_file_set_contents_full(file->key, text, -1, G_FILE_SET_CONTENTS_NONE,
                                  g_str_has_prefix(text, "#!") ? 0755 : 0644, NULL))
      return FALSE;
  }
  return TRUE;
}

static gboolean attach(SimFd clone, const char *path) {
  mkdir(path, 0755);
  g_auto(SimFd) target = open(path, O_PATH | O_CLOEXEC);
  return clone >= 0 && target >= 0 && sim_mount_attach(clone, target) == 0;
}

static gboolean mount_proc(void) {
  g_auto(SimFd) settings = sim_mount_clone(AT_FDCWD, "/proc/sys", SIM_CLONE_READ_ONLY);
  return mount("proc", "/proc", "proc", PLAIN_DATA | MS_NOEXEC, NULL) == 0 &&
         attach(settings, "/proc/sys");
}

/* The disk is made private before it goes, or the other nodes would lose their mounts with it. */
static gboolean arrange_mounts(const Launch *launch) {
  const ProxyProcess *process = launch->process;
  g_auto(SimFd) root =
      sim_mount_clone(AT_FDCWD, process->host->root_dir, SIM_CLONE_RECURSIVE | SIM_CLONE_PEER);
  g_auto(SimFd) state = sim_mount_clone(AT_FDCWD, launch->state_dir, 0);
  g_auto(SimFd) socket = sim_mount_clone(AT_FDCWD, process->socket_dir, 0);
  return mount(NULL, PROXY_DIR, NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
         umount2(PROXY_DIR, MNT_DETACH) == 0 &&
         mount("tmpfs", PROXY_DIR, "tmpfs", PLAIN_DATA, "mode=0755") == 0 &&
         attach(root, PROXY_ROOT) && attach(state, PROXY_STATE) &&
         attach(socket, PROXY_SOCKET_DIR) && mkdir(PROXY_DIR "/tmp", 01777) == 0 &&
         mkdir(PROXY_FILES, 0755) == 0 && chdir(PROXY_FILES) == 0 && mount_proc();
}

static gboolean reset_process(int output) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  for (int number = 1; number < NSIG; number++)
    signal(number, SIG_DFL);
  g_auto(SimFd) nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  return setpgid(0, 0) == 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
         dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
         close_range(STDERR_FILENO + 1, G_MAXUINT, CLOSE_RANGE_CLOEXEC) == 0;
}

typedef struct {
  gboolean reached_exec;
  int errnum;
} Failure;

G_NORETURN static void become_driver(const Launch *launch, int output, int failures) {
  Failure failure = {reset_process(output) && arrange_mounts(launch) && write_files(launch)};
  if (failure.reached_exec)
    execve(launch->command->program, expand_arguments(launch), expand_environment(launch));
  failure.errnum = errno;
  _exit(write(failures, &failure, sizeof failure) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

static gboolean explain(const Launch *launch, Failure failure, GError **error) {
  const char *program = launch->command->program;
  if (!failure.reached_exec)
    return sim_fail_errno(error, failure.errnum, "cannot set up the driver's namespaces and files");
  if (failure.errnum == ENOENT)
    return sim_fail(
        error, SIM_ERROR_FAILED,
        "cannot run %s: the sandbox lacks its interpreter or loader; add that to `show`", program);
  return sim_fail_errno(error, failure.errnum, "cannot run %s", program);
}

static pid_t spawn(gpointer data, int output, GError **error) {
  const Launch *launch = data;
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    sim_fail_errno(error, errno, "cannot make a pipe");
    return -1;
  }
  g_auto(SimFd) failures = ends[0];
  pid_t pid = sim_fork_into(CLONE_NEWNS | CLONE_NEWPID);
  if (pid == 0)
    become_driver(launch, output, ends[1]);
  Failure failure = {FALSE, errno};
  close(ends[1]);
  if (pid > 0 && TEMP_FAILURE_RETRY(read(failures, &failure, sizeof failure)) == 0)
    return launch->process->pid = pid;
  if (pid > 0)
    TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
  explain(launch, failure, error);
  return -1;
}

static gboolean make_program(ProxyProcess *process, const char *role, GError **error) {
  const Proxy *proxy = process->host->proxy;
  const char *node = process->host->node->name;
  char socket_dir[] = "/run/driver-XXXXXX";
  if (g_mkdtemp(socket_dir) == NULL)
    return sim_fail_errno(error, errno, "cannot make a folder for the driver's socket");
  process->socket_dir = sim_arena_strdup(proxy->world->arena, socket_dir);

  g_autofree char *log =
      proxy->log_dir != NULL ? g_strdup_printf("%s/%s-%s.log", proxy->log_dir, role, node) : NULL;
  g_autofree char *title = g_strdup_printf("The %s on %s", role, node);
  process->output = sim_output_new(log, (SimOutputReader){0}, error);
  if (process->output != NULL)
    process->program = sim_program_new(proxy->world->sched, title, "/", process->output);
  return process->program != NULL;
}

gboolean proxy_process_start(ProxyProcess *process, GError **error) {
  const ProxyNode *host = process->host;
  const SimDriverSpec *spec = host->proxy->spec;
  gboolean is_controller = process == &host->controller;
  const SimDriverCommand *plugin = host->runs_old_build ? &spec->upgrade_from : &spec->command;
  const SimDriverCommand *command = is_controller ? &spec->controller : plugin;
  if (command->problem != NULL)
    return sim_fail(error, SIM_ERROR_FAILED, "%s", command->problem);
  if (process->program == NULL &&
      !make_program(process, is_controller ? "controller" : "driver", error))
    return FALSE;

  g_autofree char *state = sim_contents_host_dir(host->node->driver_state, host->node->root, error);
  Launch launch = {process,
                   command,
                   {
                       [SIM_VARIABLE_SOCKET] = (SOCKET),
                       [SIM_VARIABLE_NODE] = host->node->name,
                       [SIM_VARIABLE_STATE] = (PROXY_STATE),
                       [SIM_VARIABLE_FILES] = (PROXY_FILES),
                       [SIM_VARIABLE_HERE] = spec->folder,
                   },
                   state};
  return state != NULL && sim_program_start_with(process->program, spawn, &launch, error);
}

/* It is the first process of its namespace, so the kernel ends the others before it is reaped. */
void proxy_process_kill(ProxyProcess *process) {
  if (process->pid != 0)
    sim_program_kill_and_reap(process->program);
  process->pid = 0;
  g_clear_pointer(&process->client, grpc_client_free);
}

#include "sandbox/init.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"
#include "disk/link.h"
#include "disk/syscall.h"
#include "fusefs/server.h"
#include "sandbox/machine.h"
#include "sandbox/rootless.h"
#include "sandbox/seal.h"

typedef struct {
  SimFd device;
  SimFd channel;
  SimFuseLink link; /* Its `dir` is NULL if there is no disk. */
} Disk;

static void report(const SimInit *init, int wait_status, const GError *error) {
  SimInitReport message = {wait_status};
  if (error != NULL)
    g_strlcpy(message.error, error->message, sizeof message.error);
  send(init->reports, &message, sizeof message, MSG_NOSIGNAL);
}

static gboolean write_proc(const char *file, const char *text, GError **error) {
  g_auto(SimFd) fd = open(file, O_WRONLY | O_CLOEXEC);
  if (fd < 0 || write(fd, text, strlen(text)) < 0)
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot set up a user namespace");
  return TRUE;
}

/* The caller becomes root inside, so that the programs it starts can mount as well. */
static gboolean map_user(const SimInit *init, GError **error) {
  g_autofree char *uids = g_strdup_printf("0 %u 1", init->uid);
  g_autofree char *gids = g_strdup_printf("0 %u 1", init->gid);
  return write_proc("/proc/self/setgroups", "deny", error) &&
         write_proc("/proc/self/uid_map", uids, error) &&
         write_proc("/proc/self/gid_map", gids, error);
}

static gboolean mount_disk(Disk *disk, const char *dir, GError **error) {
  g_autofree char *options =
      g_strdup_printf("fd=%d,rootmode=40000,user_id=0,group_id=0,allow_other", disk->device);
  if (mount("stagesim", dir, "fuse.stagesim", MS_NOSUID | MS_NODEV, options) != 0)
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot mount FUSE");
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return sim_fail_errno(error, errno, "cannot make a socket");
  disk->channel = ends[0];
  disk->link = (SimFuseLink){dir, ends[1]};
  return TRUE;
}

/* A mount needs a directory, and making one would leave a trace on the host. These two belong to
 * the kernel, so no file of the user's gets hidden. */
static const char *choose_plain_dir(void) {
  return access("/sys/fs/fuse", F_OK) == 0 ? "/sys/fs/fuse" : "/proc/fs";
}

/* If the caller died before the prctl, its end of the socket is closed. */
static void die_with_caller(const SimInit *init) {
  struct pollfd caller = {init->reports, POLLRDHUP};
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || poll(&caller, 1, 0) != 0)
    _exit(EXIT_FAILURE);
}

/* A change of user takes back the wish to die with the caller. */
static gboolean give_up_root(const SimInit *init, GError **error) {
  if (TEMP_FAILURE_RETRY(recv(init->reports, &(char){0}, 1, 0)) != 1)
    _exit(EXIT_FAILURE);
  if (!sim_rootless_become_user(error))
    return FALSE;
  die_with_caller(init);
  return TRUE;
}

static gboolean seal(const SimInit *init, GError **error) {
  g_autoptr(GArray) parts =
      init->parts != NULL ? init->parts : sim_seal_take_parts(&init->options, error);
  return parts != NULL && (!init->gives_up_root || give_up_root(init, error)) &&
         sim_seal(&init->options, parts, error);
}

static gboolean set_up(const SimInit *init, Disk *disk, GError **error) {
  gboolean sealed = (init->options.flags & SIM_SANDBOX_SEALED) != 0;
  gboolean has_disk = (init->options.flags & SIM_SANDBOX_NO_DISK) == 0;
  if (init->user_namespace && !init->gives_up_root && !map_user(init, error))
    return FALSE;
  if (mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) != 0)
    return sim_machine_refused(error, errno, SIM_NEED_NAMESPACES, "cannot make mounts private");
  /* The kernel wants the device opened in the user namespace that mounts it. */
  if (has_disk && (disk->device = open(SIM_FUSE_DEVICE, O_RDWR | O_CLOEXEC)) < 0)
    return sim_machine_refused(error, errno, SIM_NEED_DEVICE, "cannot open " SIM_FUSE_DEVICE);
  if (sealed && !seal(init, error))
    return FALSE;
  /* Where a container forbids it, the host's /proc will do: only its process IDs are off. */
  if (!sealed)
    mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);
  return !has_disk || mount_disk(disk, sealed ? SIM_SEALED_DISK_DIR : choose_plain_dir(), error);
}

void sim_give_terminal(int terminal, pid_t group) {
  sigset_t blocked;
  sigset_t before;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGTTOU);
  sigprocmask(SIG_BLOCK, &blocked, &before);
  tcsetpgrp(terminal, group);
  sigprocmask(SIG_SETMASK, &before, NULL);
}

G_NORETURN static void run_function(const SimInit *init, Disk *disk, const sigset_t *mask) {
  sim_fd_close(&disk->device);
  sim_fd_close(&disk->channel);
  close(init->reports);
  if (init->terminal >= 0) {
    /* Our old group has no number in here, and a shell could not hand the terminal back to it. */
    setpgid(0, 0);
    sim_give_terminal(init->terminal, getpid());
    close(init->terminal);
  }
  sigprocmask(SIG_SETMASK, mask, NULL);
  int status = init->func(disk->link.dir != NULL ? &disk->link : NULL, init->data);
  fflush(NULL);
  if (sim_has_leaked())
    abort();
  _exit(status);
}

/* Whoever waits for the end of a pipe must not wait for us. */
static void close_all_but(const int *kept, gsize n_kept) {
  guint from = STDERR_FILENO + 1;
  for (;;) {
    guint next = G_MAXUINT;
    for (gsize i = 0; i < n_kept; i++)
      next = kept[i] >= (int)from ? MIN(next, (guint)kept[i]) : next;
    if (next > from)
      close_range(from, next - 1, 0);
    if (next == G_MAXUINT)
      return;
    from = next + 1;
  }
}

/* Serves, reaps and passes on signals until `child` ends, and returns its wait status. */
static int supervise(pid_t child, int signals, FusefsServer *server) {
  for (;;) {
    if (server != NULL)
      fusefs_server_run(server, signals);
    struct signalfd_siginfo signal;
    if (read(signals, &signal, sizeof signal) != sizeof signal)
      continue;
    /* What a terminal sends reaches the child by itself. */
    if (signal.ssi_signo != SIGCHLD && signal.ssi_code != SI_KERNEL)
      kill(child, (int)signal.ssi_signo);
    int status = 0;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0;) {
      if (ended == child && !WIFSTOPPED(status))
        return status;
      /* No shell knows of the child's own group, so none would wake it after Ctrl-Z. */
      if (ended == child && WSTOPSIG(status) == SIGTSTP)
        kill(-child, SIGCONT);
    }
  }
}

static gboolean run(const SimInit *init, int *out_status, GError **error) {
  sigset_t watched;
  sigset_t before;
  sigemptyset(&watched);
  sigaddset(&watched, SIGCHLD);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  sigaddset(&watched, SIGHUP);
  sigprocmask(SIG_BLOCK, &watched, &before);
  signal(SIGCHLD, SIG_DFL);

  /* The kernel starts a new process on the least busy CPU, so that is the one to keep. */
  if (init->options.flags & SIM_SANDBOX_ONE_CPU)
    sim_stay_on_this_cpu();
  Disk disk = {-1, -1};
  if (!set_up(init, &disk, error))
    return FALSE;
  pid_t child = fork();
  if (child < 0)
    return sim_fail_errno(error, errno, "cannot start a process");
  if (child == 0)
    run_function(init, &disk, &before);

  int kept[] = {init->reports, disk.device, disk.channel};
  close_all_but(kept, G_N_ELEMENTS(kept));
  g_auto(SimFd) signals = signalfd(-1, &watched, SFD_CLOEXEC);
  if (signals < 0)
    return sim_fail_errno(error, errno, "cannot watch for signals");
  g_autoptr(FusefsServer) server = NULL;
  if (disk.link.dir != NULL) {
    FusefsLimits limits = {SIM_DISK_MAX_BYTES, SIM_DISK_MAX_INODES};
    server = fusefs_server_new(disk.device, disk.channel, child, limits);
    if (server == NULL)
      return sim_fail(error, SIM_ERROR_FAILED, "cannot start the FUSE server");
  }
  report(init, 0, NULL);
  *out_status = supervise(child, signals, server);
  return TRUE;
}

void sim_init_main(const SimInit *init) {
  die_with_caller(init);
  GError *error = NULL;
  int status = 0;
  if (run(init, &status, &error) && sim_has_leaked())
    sim_fail(&error, SIM_ERROR_FAILED, "the FUSE server leaked memory");
  report(init, status, error);
  _exit(EXIT_SUCCESS);
}

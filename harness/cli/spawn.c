#include "cli/spawn.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"

int cli_spawn(char *const *argv, GStrv environment, const char *folder, const sigset_t *defaults,
              pid_t *out_pid) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (folder != NULL && access(folder, X_OK) == 0)
    posix_spawn_file_actions_addchdir_np(&actions, folder);

  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, defaults != NULL ? defaults : &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  /* The search follows this process's PATH, not the child's. */
  const char *path = g_environ_getenv(environment, "PATH");
  if (path != NULL)
    g_setenv("PATH", path, TRUE);
  int errnum = posix_spawnp(out_pid, argv[0], &actions, &attributes, argv, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (errnum == 0)
    return 0;
  cli_notice("cannot run %s: %s", argv[0], g_strerror(errnum));
  return errnum == ENOENT ? CLI_EXIT_NOT_FOUND : CLI_EXIT_NOT_EXECUTABLE;
}

int cli_status_of_wait(int wait_status) {
  return WIFSIGNALED(wait_status) ? CLI_EXIT_SIGNALLED + WTERMSIG(wait_status)
                                  : WEXITSTATUS(wait_status);
}

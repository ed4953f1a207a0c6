#include "batch/endings.h"

#include <errno.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/error.h"

gboolean sim_endings_put_off(SimEndings *endings, GError **error) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  sigset_t watched;
  sigemptyset(&watched);
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
    /* A blocked signal is queued even if it is ignored, as under nohup. */
    struct sigaction action;
    if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&watched, signals[i]);
  }
  endings->fd = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
  if (endings->fd < 0)
    return sim_fail_errno(error, errno, "cannot watch for signals");
  sigprocmask(SIG_BLOCK, &watched, &endings->mask);
  return TRUE;
}

int sim_endings_take(SimEndings *endings) {
  struct signalfd_siginfo info;
  return read(endings->fd, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
}

void sim_endings_resume(SimEndings *endings) {
  close(endings->fd);
  sigprocmask(SIG_SETMASK, &endings->mask, NULL);
}

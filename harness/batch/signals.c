#include "batch/signals.h"

#include <errno.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/error.h"

gboolean sim_signals_put_off(SimSignals *signals, GError **error) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  sigset_t watched;
  sigemptyset(&watched);
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    /* A blocked signal is queued even if it is ignored, as under nohup. */
    struct sigaction action;
    if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&watched, numbers[i]);
  }
  signals->fd = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
  if (signals->fd < 0)
    return sim_fail_errno(error, errno, "cannot watch for signals");
  sigprocmask(SIG_BLOCK, &watched, &signals->mask);
  return TRUE;
}

int sim_signals_take(SimSignals *signals) {
  struct signalfd_siginfo info;
  return read(signals->fd, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
}

void sim_signals_resume(SimSignals *signals) {
  close(signals->fd);
  sigprocmask(SIG_SETMASK, &signals->mask, NULL);
}

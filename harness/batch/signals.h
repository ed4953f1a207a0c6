/* Putting off SIGINT, SIGTERM and SIGHUP while there are children to see to. */
#pragma once

#include <glib.h>
#include <signal.h>

typedef struct {
  int fd;        /* Readable while one of them is pending. */
  sigset_t mask; /* As the caller had it. */
} SimSignals;

gboolean sim_signals_put_off(SimSignals *signals, GError **error);

/* Takes the pending signal, so that it has no effect, and returns its number. */
int sim_signals_take(SimSignals *signals);

/* A signal that is still pending now takes its course. */
void sim_signals_resume(SimSignals *signals);

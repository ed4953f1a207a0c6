/* Putting off SIGINT, SIGTERM and SIGHUP while there are children to see to. */
#pragma once

#include <glib.h>
#include <signal.h>

typedef struct {
  int fd;        /* Readable while one of them is pending. */
  sigset_t mask; /* As the caller had it. */
} SimEndings;

gboolean sim_endings_put_off(SimEndings *endings, GError **error);

/* Takes the pending signal, so that it has no effect, and returns its number. */
int sim_endings_take(SimEndings *endings);

/* A signal that is still pending now takes its course. */
void sim_endings_resume(SimEndings *endings);

/* How a child reports to its parent: a pipe for what it has made, and shared memory for how far it
 * has come, which costs a run nothing. */
#pragma once

#include "batch/child.h"

typedef struct {
  SimChild *child;   /* NULL once it has ended. */
  gpointer progress; /* Starts as zeroes. */
  gsize progress_size;
  int read_fd;
  int write_fd; /* Open only in the child. */
  GByteArray *received;
} SimChannel;

/* Starts `func` as sim_child_start() does. Clear the channel even if this fails. */
gboolean sim_channel_open(SimChannel *channel, const SimTask *task, gsize progress_size,
                          SimSandboxFunc func, gpointer data, GError **error);

/* Kills the child if it still runs. */
void sim_channel_clear(SimChannel *channel);

/* Readable when there is news, and -1 once the child has ended. */
int sim_channel_fd(const SimChannel *channel);

/* Adds what has come to `received`, without waiting, and reaps the child if that was all. Fails if
 * it did not exit with status 0. */
gboolean sim_channel_receive(SimChannel *channel, GError **error);

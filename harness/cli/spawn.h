/* Starting the user's own program, and telling how it ended as a shell would. */
#pragma once

#include <glib.h>
#include <signal.h>

/* Starts `argv`, looked up in the PATH of `environment`, with no signal blocked. It begins in
 * `folder` if that is given and can be entered. `defaults`, if given, are signals that it must not
 * inherit as ignored.
 *
 * Returns 0, or prints why it cannot and returns the status for that: 126 or 127. */
int cli_spawn(char *const *argv, GStrv environment, const char *folder, const sigset_t *defaults,
              pid_t *out_pid);

/* The exit status that stands for a result of waitpid(). */
int cli_status_of_wait(int wait_status);

/* One real program, through all its restarts. */
#pragma once

#include <sys/types.h>

#include "fiber/sched.h"
#include "process/output.h"

typedef struct SimProgram SimProgram;

/* `title` names it in messages, and `dir` is its working directory. `output` is borrowed. If the
 * program exits unasked, the run is aborted. */
SimProgram *sim_program_new(SimSched *sched, const char *title, const char *dir, SimOutput *output);

/* Hears that the program has ended unasked, as in "exited with status 2", other than by SIGKILL,
 * which is the kernel's answer to a lack of memory. Returns whether it has reported that as a crash
 * of the system, so that the run ends with a verdict and not in error. */
typedef gboolean SimCrashFunc(gpointer data, const char *how);
void sim_program_on_crash(SimProgram *program, SimCrashFunc *func, gpointer data);

/* Kills it if it runs. */
void sim_program_free(SimProgram *program);

/* `arguments` starts with the program's path. It gets `environment` and none of the user's, so no
 * token or address there can have an effect. Both lists are NULL-terminated. */
gboolean sim_program_start(SimProgram *program, const char *const *arguments,
                           const char *const *environment, GError **error);

/* The same for a program that needs more set-up. `spawn` starts it as the leader of a process
 * group, writing to `output`, and returns its ID or -1. */
typedef pid_t (*SimSpawnFunc)(gpointer data, int output, GError **error);
gboolean sim_program_start_with(SimProgram *program, SimSpawnFunc spawn, gpointer data,
                                GError **error);

/* Whether it runs, and has the socket with that inode open. */
gboolean sim_program_has_socket(const SimProgram *program, guint64 inode);

/* Asks it to shut down. */
void sim_program_interrupt(SimProgram *program);

/* Kills it, with what it has started. */
void sim_program_kill(SimProgram *program);

/* The same, and returns only when it is gone. No other fiber runs meanwhile. */
void sim_program_kill_and_reap(SimProgram *program);

/* Waits for at most `timeout` or SIM_FOREVER; SIM_WOKEN once it no longer runs. */
SimWake sim_program_wait(SimProgram *program, SimDuration timeout);

/* Sets `error` to "TITLE PROBLEM" and the end of its output, and returns FALSE. */
gboolean sim_program_fail(const SimProgram *program, GError **error, const char *problem);

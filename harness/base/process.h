/* What a process does with its descriptors, memory and CPU, and at its end. */
#pragma once

#include <glib.h>

/* Writes all of `data`, through short writes and signals. Returns 0 or an errno. */
int sim_write_all(int fd, gconstpointer data, gsize size);

/* Makes the check for leaks that exit() would and _exit() skips. FALSE without LeakSanitizer. */
gboolean sim_has_leaked(void);

/* Raises the soft limit on open files to the hard one. */
void sim_raise_file_limit(void);

#define SIM_OUT_OF_MEMORY "out of memory: the machine, `ulimit -d` or `ulimit -v` allows no more"
#define SIM_EXIT_OUT_OF_MEMORY 3

/* From now on an allocation that fails, here or in a fork, ends that process with the message and
 * status above. GLib would abort it, which looks like a crash and dumps core. */
void sim_exit_when_out_of_memory(void);

/* Confines this process, and those that it starts from now on, to the CPU that it is on. */
void sim_stay_on_this_cpu(void);

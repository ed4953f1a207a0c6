/* What a process does with its descriptors and its CPU, and at its end. */
#pragma once

#include <glib.h>

/* Writes all of `data`, through short writes and signals. Returns 0 or an errno. */
int sim_write_all(int fd, gconstpointer data, gsize size);

/* Makes the check for leaks that exit() would and _exit() skips. FALSE without LeakSanitizer. */
gboolean sim_has_leaked(void);

/* Confines this process, and those that it starts from now on, to the CPU that it is on. */
void sim_stay_on_this_cpu(void);

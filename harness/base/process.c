#include "base/process.h"

#include <errno.h>
#include <sched.h>
#include <unistd.h>

/* There only in a build with LeakSanitizer. */
int __lsan_do_recoverable_leak_check(void) __attribute__((weak)); /* NOLINT: its name is given. */

int sim_write_all(int fd, gconstpointer data, gsize size) {
  for (const char *next = data; size > 0;) {
    gssize written = TEMP_FAILURE_RETRY(write(fd, next, size));
    if (written < 0)
      return errno;
    next += written;
    size -= (gsize)written;
  }
  return 0;
}

gboolean sim_has_leaked(void) {
  return __lsan_do_recoverable_leak_check != NULL && __lsan_do_recoverable_leak_check() != 0;
}

void sim_stay_on_this_cpu(void) {
  int cpu = sched_getcpu();
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(MAX(cpu, 0), &only);
  sched_setaffinity(0, sizeof only, &only);
}

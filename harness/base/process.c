#include "base/process.h"

#include <errno.h>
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

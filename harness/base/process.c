#include "base/process.h"

#include <errno.h>
#include <unistd.h>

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

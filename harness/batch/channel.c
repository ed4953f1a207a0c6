#include "batch/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"

gboolean sim_channel_open(SimChannel *channel, const SimTask *task, gsize progress_size,
                          SimSandboxFunc func, gpointer data, GError **error) {
  *channel =
      (SimChannel){.progress_size = progress_size, .read_fd = -1, .received = g_byte_array_new()};
  gpointer progress =
      mmap(NULL, progress_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (progress == MAP_FAILED)
    return sim_fail_errno(error, errno, "cannot share memory with the run's process");
  channel->progress = progress;

  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return sim_fail_errno(error, errno, "cannot make a pipe");
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  channel->read_fd = ends[0];
  channel->write_fd = ends[1];
  channel->child = sim_child_start(task, (SimChildOptions){0}, func, data, error);
  close(channel->write_fd);
  return channel->child != NULL;
}

void sim_channel_clear(SimChannel *channel) {
  sim_child_free(channel->child);
  if (channel->read_fd >= 0)
    close(channel->read_fd);
  if (channel->progress != NULL)
    munmap(channel->progress, channel->progress_size);
  g_byte_array_unref(channel->received);
}

int sim_channel_fd(const SimChannel *channel) {
  return channel->child != NULL ? channel->read_fd : -1;
}

gboolean sim_channel_receive(SimChannel *channel, GError **error) {
  if (channel->child == NULL)
    return TRUE;
  guint8 buffer[16 * 1024];
  gssize size = 0;
  while ((size = TEMP_FAILURE_RETRY(read(channel->read_fd, buffer, sizeof buffer))) > 0)
    g_byte_array_append(channel->received, buffer, (guint)size);
  if (size < 0 && errno == EAGAIN)
    return TRUE;

  g_autoptr(SimChild) child = g_steal_pointer(&channel->child);
  int status = 0;
  if (!sim_child_wait(child, &status, error))
    return FALSE;
  if (status == SIM_EXIT_OUT_OF_MEMORY)
    return sim_fail(error, SIM_ERROR_FAILED, SIM_OUT_OF_MEMORY);
  return status == EXIT_SUCCESS ||
         sim_fail(error, SIM_ERROR_FAILED, "the run's process exited with status %d", status);
}

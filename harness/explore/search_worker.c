/* Down the pipe goes each SimFinding as it is in memory, and then its text with the final NUL. */
#include "explore/search_worker.h"

#include <stdio.h>
#include <stdlib.h>

static void send_finding(const SimFinding *finding, gpointer data) {
  FILE *pipe = data;
  fwrite(finding, sizeof *finding, 1, pipe);
  fwrite(finding->text, strlen(finding->text) + 1, 1, pipe);
  fflush(pipe);
}

static int search_in_child(SimFuseLink *link G_GNUC_UNUSED, gpointer data) {
  SimSearchWorker *worker = data;
  FILE *pipe = fdopen(worker->channel.write_fd, "w");
  if (pipe == NULL)
    return EXIT_FAILURE;
  worker->options.progress = worker->channel.progress;
  worker->options.on_finding = send_finding;
  worker->options.data = pipe;
  worker->context.runs = &worker->options.progress->runs;
  sim_search(&worker->context, worker->healthy, &worker->options);
  return fclose(pipe) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

gboolean sim_search_worker_start(SimSearchWorker *worker, const SimTask *task, GError **error) {
  return sim_channel_open(&worker->channel, task, sizeof(SimProgress), search_in_child, worker,
                          error);
}

/* Takes the first finding off `received`, or returns NULL if it has not all come yet. */
static SimFinding *take_finding(GByteArray *received) {
  if (received->len <= sizeof(SimFinding))
    return NULL;
  const char *text = (const char *)received->data + sizeof(SimFinding);
  if (memchr(text, '\0', received->len - sizeof(SimFinding)) == NULL)
    return NULL;

  SimFinding *finding = g_memdup2(received->data, sizeof *finding);
  finding->text = g_strdup(text);
  g_byte_array_remove_range(received, 0, sizeof *finding + strlen(text) + 1);
  return finding;
}

gboolean sim_search_worker_collect(SimSearchWorker *worker, GPtrArray *findings, GError **error) {
  gboolean well = sim_channel_receive(&worker->channel, error);
  for (SimFinding *finding; (finding = take_finding(worker->channel.received)) != NULL;)
    g_ptr_array_add(findings, finding);
  return well;
}

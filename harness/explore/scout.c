/* Down the pipe goes each SimFinding as it is in memory, and then its text with the final NUL. */
#include "explore/scout.h"

#include <stdio.h>
#include <stdlib.h>

static void send_finding(const SimFinding *finding, gpointer data) {
  FILE *pipe = data;
  fwrite(finding, sizeof *finding, 1, pipe);
  fwrite(finding->text, strlen(finding->text) + 1, 1, pipe);
  fflush(pipe);
}

static int search_in_child(SimFuseLink *link G_GNUC_UNUSED, gpointer data) {
  SimScout *scout = data;
  FILE *pipe = fdopen(scout->channel.write_fd, "w");
  if (pipe == NULL)
    return EXIT_FAILURE;
  scout->options.gauge = scout->channel.gauge;
  scout->options.on_finding = send_finding;
  scout->options.data = pipe;
  scout->lab.runs = &scout->options.gauge->runs;
  sim_search(&scout->lab, scout->healthy, &scout->options);
  return fclose(pipe) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

gboolean sim_scout_start(SimScout *scout, const SimTask *task, GError **error) {
  return sim_channel_open(&scout->channel, task, sizeof(SimGauge), search_in_child, scout, error);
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

gboolean sim_scout_collect(SimScout *scout, GPtrArray *findings, GError **error) {
  gboolean well = sim_channel_receive(&scout->channel, error);
  for (SimFinding *finding; (finding = take_finding(scout->channel.received)) != NULL;)
    g_ptr_array_add(findings, finding);
  return well;
}

#include "systems/kubernetes/real/klog.h"

/* "E1229 13:14:44.000000   17 FILE.go:LINE] MESSAGE", from the files that deal with volumes. */
#define VOLUME_ERROR                                                                               \
  "^E\\d{4} \\S+ +\\d+ "                                                                           \
  "(?:nestedpendingoperations|operation_generator|reconcil\\w*|reconstruct\\w*"                    \
  "|kubelet_volumes|csi_mounter)\\.go:\\d+\\] (?:Operation for .*?\\)\\. Error: )?(.*)"

#define RECHECK                                                                                    \
  "durationBeforeRetry (\\w+)\\).*(?:not attached according to node status"                        \
  "|not been added to the list of VolumesInUse)"

static char *capture(const char *pattern, const char *line) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *kube_klog_volume_error(const char *line) {
  g_autofree char *found = line[0] == 'E' ? capture(VOLUME_ERROR, line) : NULL;
  if (found == NULL)
    return NULL;
  /* Messages quote one another, several deep. */
  GString *plain = g_string_new(found);
  g_string_replace(plain, "\\", "", 0);
  return g_string_free(plain, FALSE);
}

SimDuration kube_klog_recheck_delay(const char *line) {
  g_autofree char *text = line[0] == 'E' ? capture(RECHECK, line) : NULL;
  SimDuration delay = 0;
  return text != NULL && sim_duration_parse(text, &delay, NULL) ? delay : 0;
}

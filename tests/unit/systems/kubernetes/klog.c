#include "systems/kubernetes/real/klog.h"

#include <criterion/criterion.h>

#define BACKOFF(time, delay, message)                                                              \
  "E0105 10:00:00.000001      31 nestedpendingoperations.go:348] Operation for "                   \
  "\"{volumeName:v podName: nodeName:}\" failed. No retries permitted until " time                 \
  " (durationBeforeRetry " delay "). Error: " message

Test(klog, repeats_of_an_error_read_the_same) {
  g_autofree char *first =
      kube_klog_volume_error(BACKOFF("10:00:01", "1s", "cannot \\\"stage\\\""));
  g_autofree char *later =
      kube_klog_volume_error(BACKOFF("10:00:03", "2s", "cannot \\\"stage\\\""));
  cr_expect_str_eq(first, "cannot \"stage\"");
  cr_expect_str_eq(later, first);
}

Test(klog, only_errors_about_volumes_count) {
  cr_expect_null(kube_klog_volume_error("I0105 10:00:00.000001 31 reconciler.go:1] mounting"));
  cr_expect_null(
      kube_klog_volume_error("E0105 10:00:00.000001 31 eviction_manager.go:1] no stats"));
  cr_expect_null(kube_klog_volume_error(""));
  g_autofree char *orphan =
      kube_klog_volume_error("E0105 10:00:00.000001 31 kubelet_volumes.go:1] orphaned pod");
  cr_expect_str_eq(orphan, "orphaned pod");
}

Test(klog, a_wait_for_an_attachment_gives_its_length) {
  cr_expect_eq(kube_klog_recheck_delay(
                   BACKOFF("10:00:01", "500ms", "Volume not attached according to node status")),
               500 * SIM_MILLISECOND);
  cr_expect_eq(kube_klog_recheck_delay(BACKOFF(
                   "10:00:01", "1m4s", "Volume has not been added to the list of VolumesInUse")),
               64 * SIM_SECOND);
  cr_expect_eq(kube_klog_recheck_delay(BACKOFF("10:00:01", "1s", "rpc error")), 0);
}

/* The paths of kubelet, Swarm and Mesos, as they are on real nodes. */
#include <criterion/criterion.h>

#include "sample.h"

#define SIXTY "0123456789abcdef0123456789abcdef0123456789abcdef0123456789ab"
#define KUBELET "/var/lib/kubelet"
#define GLOBAL(digit)                                                                              \
  KUBELET "/plugins/kubernetes.io/csi/ebs.csi.aws.com/" SIXTY "000" digit "/globalmount"
#define OLD_GLOBAL(pv) KUBELET "/plugins/kubernetes.io/csi/pv/" pv "/globalmount"
#define POD(uid, pv) KUBELET "/pods/" uid "/volumes/kubernetes.io~csi/" pv "/mount"
#define DEVICES KUBELET "/plugins/kubernetes.io/csi/volumeDevices"
#define HEALTHY_POD TOP DISK("2", "0", GLOBAL("1")) DISK("3", "0", POD(ALLOC_A, "pv1"))

Test(kubelet, healthy_layouts_give_nothing) {
  test_expect_findings(HEALTHY_POD DISK("4", "0", POD(ALLOC_B, "pv1")), "");
  test_expect_findings(TOP DISK("2", "0", OLD_GLOBAL("pv1")) DISK("3", "0", POD(ALLOC_A, "pv1")),
                       "");
  test_expect_findings(HEALTHY_POD ROW("4 1", "252:0", "/conf",
                                       KUBELET "/pods/" ALLOC_A "/volume-subpaths/pv1/app/0",
                                       "ext4 /dev/rbd0"),
                       "");
  /* Another driver, which does not stage; and one that gives every pod the same directory. */
  test_expect_findings(HEALTHY_POD DISK("4", "1", POD(ALLOC_B, "pv2")), "");
  test_expect_findings(TOP ROW("2 1", "8:1", "/run/spire", POD(ALLOC_A, "a"), "ext4 /dev/sda1")
                           ROW("3 1", "8:1", "/run/spire", POD(ALLOC_B, "b"), "ext4 /dev/sda1"),
                       "");
  test_expect_findings(
      TOP ROW("2 1", "0:5", "/rbd0", DEVICES "/staging/pv1/handle", "devtmpfs udev")
          ROW("3 1", "0:5", "/rbd0", DEVICES "/publish/pv1/" ALLOC_A, "devtmpfs udev")
              ROW("4 1", "0:5", "/rbd0", DEVICES "/pv1/dev/" ALLOC_A, "devtmpfs udev"),
      "");
}

Test(kubelet, findings) {
  test_expect_findings(TOP ROW("2 1", "8:1", GLOBAL("1"), POD(ALLOC_A, "pv1"), "ext4 /dev/sda1"),
                       "wrong-volume");
  test_expect_findings(HEALTHY_POD DISK("4", "1", GLOBAL("2")), "leaked-mount?");
  test_expect_findings(HEALTHY_POD DISK("4", "0", OLD_GLOBAL("pv1")), "double-staging");
  test_expect_findings(HEALTHY_POD DISK("4", "0", GLOBAL("2")) DISK("5", "0", POD(ALLOC_B, "pv2")),
                       "double-staging");
  test_expect_findings(HEALTHY_POD DISK("4", "1", GLOBAL("2")) DISK("5", "0", POD(ALLOC_B, "pv2")),
                       "leaked-mount? wrong-volume?");
  test_expect_findings(TOP DISK("2", "0", OLD_GLOBAL("pv1")) DISK("3", "1", OLD_GLOBAL("pv2"))
                           DISK("4", "0", POD(ALLOC_A, "pv1")) DISK("5", "0", POD(ALLOC_B, "pv2")),
                       "wrong-volume");
}

#define SWARM_ID "/k3x9q0z7m2v5b8n1c4l6j0h2g"
#define DOCKER_PLUGIN "/var/lib/docker/plugins/" SIXTY "cdef"

Test(swarm, findings) {
  test_expect_findings(TOP DISK("2", "0", DOCKER_PLUGIN "/propagated-mount" SWARM_ID), "");
  test_expect_findings(TOP ROW("2 1", "8:1", DOCKER_PLUGIN "/rootfs/data/staged" SWARM_ID,
                               DOCKER_PLUGIN "/propagated-mount" SWARM_ID, "ext4 /dev/sda1"),
                       "wrong-volume");
  test_expect_findings(DISK("2", "0", "/data/staged" SWARM_ID), "leaked-mount?");
  test_expect_findings(DISK("2", "0", "/data/staged/photos"), "");
}

#define MESOS "/var/lib/mesos/csi/org.example/lvm/mounts"

Test(mesos, findings) {
  test_expect_findings(TOP DISK("2", "0", MESOS "/a/staging") DISK("3", "0", MESOS "/a/target"),
                       "");
  test_expect_findings(TOP DISK("2", "0", MESOS "/a/staging"), "");
  test_expect_findings(TOP DISK("2", "0", MESOS "/a") DISK("3", "1", MESOS "/b"), "");
  test_expect_findings(
      TOP ROW("2 1", "8:1", MESOS "/a/staging", MESOS "/a/target", "ext4 /dev/sda1"),
      "wrong-volume");
}

/* What is found in tables with Nomad's paths, and what its records change. */
#include <criterion/criterion.h>

#include "sample.h"

#define DATA_STAGE STAGE("data", ONE_WRITER)
#define DATA_A TARGET(ALLOC_A, "data", ONE_WRITER)
#define DATA_B TARGET(ALLOC_B, "data", ONE_WRITER)
#define LOGS_STAGE STAGE("logs", ONE_WRITER)
#define LOGS_B TARGET(ALLOC_B, "logs", ONE_WRITER)
#define HEALTHY TOP DISK("2", "0", DATA_STAGE) DISK("3", "0", DATA_A)
#define TWO_WRITERS HEALTHY DISK("4", "0", DATA_B)
#define SHARED                                                                                     \
  TOP DISK("2", "0", STAGE("data", MANY_WRITERS))                                                  \
      DISK("3", "0", TARGET(ALLOC_A, "data", MANY_WRITERS))                                        \
          DISK("4", "0", TARGET(ALLOC_B, "data", MANY_WRITERS))
#define API ALLOC(ALLOC_A, "prod", "api", "running")
#define TEST ALLOC(ALLOC_B, "dev", "test", "running")
#define NFS(id, path, export) ROW(id " 1", "0:50", "/", path, "nfs4 files:" export)

Test(nomad, healthy_layouts_give_nothing) {
  const char *const tables[] = {
      HEALTHY,
      SHARED,
      /* Staged in a subdirectory, and not at all. */
      TOP DISK("2", "0", DATA_STAGE "/handle") DISK("3", "0", DATA_A),
      TOP DISK("2", "0", DATA_A) DISK("3", "1", LOGS_B),
      /* Directories of the node's own disk, where the driver keeps them. */
      TOP ROW("2 1", "8:1", "/srv/1", DATA_A, "ext4 /dev/sda1")
          ROW("3 1", "8:1", "/srv/2", LOGS_B, "ext4 /dev/sda1"),
      /* One export for two volumes; and one staged whole, with a directory published. */
      TOP NFS("2", DATA_STAGE, "/x") NFS("3", DATA_A, "/x") NFS("4", LOGS_STAGE, "/x")
          NFS("5", LOGS_B, "/x"),
      TOP NFS("2", DATA_STAGE, "/") NFS("3", DATA_A, "/data") NFS("4", LOGS_STAGE, "/")
          NFS("5", LOGS_B, "/logs"),
      TOP ROW("2 1", "0:60", "/", DATA_STAGE, "ceph csi@id.fs=/a")
          ROW("3 1", "0:60", "/", DATA_A, "ceph csi@id.fs=/a")
              ROW("4 1", "0:60", "/", LOGS_STAGE, "ceph csi@id.fs=/b")
                  ROW("5 1", "0:60", "/", LOGS_B, "ceph csi@id.fs=/b"),
      /* A target that is a filesystem of its own, over the stage. */
      TOP DISK("2", "0", DATA_STAGE) ROW("3 1", "0:70", "/", DATA_A, "fuse.gocryptfs crypt"),
      /* A directory of the stage, bound over it. */
      TOP DISK("2", "0", DATA_STAGE) ROW("3 2", "252:0", "/snap", DATA_STAGE, "ext4 /dev/rbd0")
          ROW("4 1", "252:0", "/snap", DATA_A, "ext4 /dev/rbd0"),
      /* A block device that needs no stage, beside a filesystem that does. */
      HEALTHY ROW("4 1", "0:5", "/rbd1",
                  TARGET(ALLOC_B, "raw", "/rw-block-device-single-node-writer"), "devtmpfs udev"),
      /* One ID in two namespaces, each at its own path. */
      TOP DISK("2", "0", STAGE("prod/data", ONE_WRITER)) DISK("3", "0", DATA_A)
          DISK("4", "1", STAGE("dev/data", ONE_WRITER)) DISK("5", "1", DATA_B),
      /* The same listed twice, since its directory is bound on itself. */
      HEALTHY ROW("8 7", "252:0", "/", DATA_STAGE, "ext4 /dev/rbd0")
          ROW("9 7", "252:0", "/", DATA_A, "ext4 /dev/rbd0"),
  };
  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autoptr(SimEvidence) evidence = test_read_evidence(tables[i]);
    g_autofree char *found = test_findings(evidence);
    cr_expect_str_empty(found, "%s in\n%s", found, tables[i]);
  }
}

Test(nomad, a_target_bound_from_an_empty_stage_shows_the_own_disk) {
  test_expect_findings(TOP ROW("2 1", "8:1", DATA_STAGE, DATA_A, "ext4 /dev/sda1"), "wrong-volume");
  /* Nomad's directory is a disk of its own, and the staging directory has been removed. */
  test_expect_findings(ROW("2 1", "8:2",
                           "/csi/node/plugin/staging/prod/data" ONE_WRITER "//deleted", DATA_A,
                           "xfs /dev/sda2"),
                       "wrong-volume");
}

Test(nomad, a_target_that_shows_another_volume) {
  test_expect_findings(HEALTHY DISK("4", "1", LOGS_STAGE) DISK("5", "0", LOGS_B), "wrong-volume");
  test_expect_findings(HEALTHY DISK("5", "0", LOGS_B), "wrong-volume?");
  test_expect_findings(TOP DISK("2", "0", DATA_A) DISK("3", "0", LOGS_B), "wrong-volume?");
  test_expect_findings(TOP DISK("2", "0", DATA_STAGE) DISK("3", "1", DATA_A), "wrong-volume?");
  test_expect_findings(TOP DISK("2", "0", STAGE("prod/data", ONE_WRITER)) DISK("3", "0", DATA_A)
                           DISK("4", "1", STAGE("dev/data", ONE_WRITER)) DISK("5", "0", DATA_B)
                               API TEST,
                       "wrong-volume");
}

Test(nomad, the_records_settle_a_shared_legacy_path) {
  test_expect_findings(TWO_WRITERS, "path-collision?");
  test_expect_findings(TWO_WRITERS API, "path-collision?");
  test_expect_findings(TWO_WRITERS API ALLOC(ALLOC_B, "prod", "api", "running"), "");
  test_expect_findings(TWO_WRITERS API ALLOC(ALLOC_B, "prod", "api", "failed"), "leaked-mount");
  test_expect_findings(TWO_WRITERS API TEST, "path-collision wrong-volume?");
  test_expect_findings(SHARED API TEST, "path-collision wrong-volume?");
  test_expect_findings(TWO_WRITERS API TEST VOLUME("prod", "data", "x", "")
                           VOLUME("dev", "data", "y", ""),
                       "path-collision wrong-volume");
  test_expect_findings(
      TWO_WRITERS API TEST VOLUME("prod", "data", "x", "") VOLUME("dev", "data", "x", ""), "");
  test_expect_findings(SHARED VOLUME("prod", "data", "x", "") VOLUME("dev", "data", "y", ""),
                       "path-collision?");
}

Test(nomad, an_external_id_in_the_path_says_whose_the_stage_is) {
#define LEFT_ALONE(handle)                                                                         \
  TOP DISK("2", "0", DATA_STAGE "/" handle) DISK("3", "0", DATA_B)                                 \
      TEST VOLUME("prod", "data", "vol-1", "") VOLUME("dev", "data", "vol-11", "")
  test_expect_findings(LEFT_ALONE("vol-1"), "path-collision wrong-volume");
  test_expect_findings(LEFT_ALONE("vol-11"), "");
}

Test(nomad, two_stages) {
  test_expect_findings(HEALTHY DISK("4", "0", STAGE("prod/data", ONE_WRITER)) DISK("5", "0", DATA_B)
                           API ALLOC(ALLOC_B, "prod", "api", "running"),
                       "double-staging");
#define ONE_DISK HEALTHY DISK("4", "0", LOGS_STAGE) DISK("5", "0", LOGS_B)
  test_expect_findings(ONE_DISK, "double-staging");
  test_expect_findings(ONE_DISK VOLUME("prod", "data", "x", "") VOLUME("prod", "logs", "y", ""),
                       "wrong-volume");
}

Test(nomad, a_stage_with_no_user) {
#define LONE_STAGE TOP DISK("2", "0", STAGE("prod/data", ONE_WRITER))
  test_expect_findings(LONE_STAGE, "leaked-mount?");
  test_expect_findings(LONE_STAGE VOLUME("prod", "data", "x", NO_CLAIM), "leaked-mount");
  test_expect_findings(LONE_STAGE VOLUME("prod", "data", "x", CLAIM(ALLOC_A))
                           ALLOC(ALLOC_A, "prod", "api", "pending"),
                       "");
}

Test(nomad, a_target_with_no_stage) {
  test_expect_findings(HEALTHY DISK("4", "1", LOGS_B), "unstage-while-published?");
}

Test(nomad, stacked_and_nested_mounts) {
  test_expect_findings(HEALTHY ROW("4 3", "252:0", "/", DATA_A, "ext4 /dev/rbd0"), "leaked-mount");
  test_expect_findings(HEALTHY ROW("4 2", "252:0", "/", DATA_STAGE, "ext4 /dev/rbd0"),
                       "double-staging");
  test_expect_findings(TOP DISK("2", "1", DATA_A)
                           ROW("3 2", "252:0", "/", DATA_A, "ext4 /dev/rbd0"),
                       "path-collision");
  test_expect_findings(HEALTHY DISK("4", "1", DATA_A "/cache"), "path-collision?");
  test_expect_findings(
      HEALTHY DISK("4", "1", DATA_STAGE ONE_WRITER)
          DISK("5", "1", TARGET(ALLOC_B, "rw-file-system-single-node-writer", ONE_WRITER)),
      "path-collision");
}

Test(nomad, the_table_and_the_claims_disagree) {
  test_expect_findings(HEALTHY ALLOC(ALLOC_A, "prod", "api", "complete"),
                       "leaked-mount leaked-mount");
  test_expect_findings(HEALTHY ALLOC(ALLOC_A, "prod", "api", "lost"), "leaked-mount?");
  test_expect_findings(HEALTHY VOLUME("prod", "data", "x", NO_CLAIM), "leaked-mount?");
  test_expect_findings(HEALTHY API VOLUME("prod", "logs", "y", CLAIM(ALLOC_A)), "wrong-volume?");
  test_expect_findings(HEALTHY API VOLUME("prod", "logs", "y", CLAIM(ALLOC_B)), "stuck-claim?");
}

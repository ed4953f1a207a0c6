#include <criterion/criterion.h>

#include "systems/nomad/model/client/paths.h"
#include "systems/nomad/model/client/tracker.h"

static const SimAlloc a, b;
static const NomadTrackerKey key = {
    "prod", "data", {.modes = {SIM_ACCESS_MULTI_NODE_MULTI_WRITER, SIM_ATTACH_FILE_SYSTEM}}};

Test(tracker, counts_down_to_the_last_user) {
  g_auto(NomadTracker) tracker = {0};
  nomad_tracker_add(&tracker, &key, &a);
  nomad_tracker_add(&tracker, &key, &b);
  cr_assert_eq(nomad_tracker_remove(&tracker, &key, &a), 1);
  cr_assert_eq(nomad_tracker_remove(&tracker, &key, &a), 1);
  cr_assert_eq(nomad_tracker_remove(&tracker, &key, &b), 0);
}

Test(tracker, takes_an_unknown_key_for_unused) {
  g_auto(NomadTracker) tracker = {0};
  cr_assert_eq(nomad_tracker_remove(&tracker, &key, &a), 0);
}

Test(tracker, forgets_an_alloc_however_often_it_was_added) {
  g_auto(NomadTracker) tracker = {0};
  nomad_tracker_add(&tracker, &key, &a);
  nomad_tracker_add(&tracker, &key, &a);
  cr_assert_eq(nomad_tracker_remove(&tracker, &key, &a), 0);
}

Test(tracker, tells_keys_apart_by_every_part) {
  NomadTrackerKey others[] = {key, key, key, key, key, key, key};
  others[0].namespace = "dev";
  others[1].namespace = NULL;
  others[2].id = "logs";
  others[3].usage.read_only = TRUE;
  others[4].usage.modes.access = SIM_ACCESS_SINGLE_NODE_WRITER;
  others[5].usage.modes.attachment = SIM_ATTACH_BLOCK_DEVICE;
  others[6].usage.options = &b;

  g_auto(NomadTracker) tracker = {0};
  nomad_tracker_add(&tracker, &key, &a);
  for (guint i = 0; i < G_N_ELEMENTS(others); i++)
    cr_expect_eq(nomad_tracker_remove(&tracker, &others[i], &b), 0, "key %u", i);
  cr_assert_eq(nomad_tracker_remove(&tracker, &key, &b), 1);
}

Test(paths, differ_between_plugin_and_host) {
  g_auto(NomadPath) staging = nomad_staging_path("/local/csi", "prod", "data", &key.usage);
  cr_assert_str_eq(staging.for_plugin,
                   "/local/csi/staging/prod/data/rw-file-system-multi-node-multi-writer");
  cr_assert_str_eq(staging.on_host, "staging/prod/data/rw-file-system-multi-node-multi-writer");

  g_auto(NomadPath) legacy = nomad_staging_path("/csi", NULL, "data", &key.usage);
  cr_assert_str_eq(legacy.for_plugin, "/csi/staging/data/rw-file-system-multi-node-multi-writer");
}

Test(paths, leave_out_modes_that_are_unknown) {
  g_auto(NomadPath) target =
      nomad_target_path("/csi", "<a>", "data", &(NomadUsage){.read_only = TRUE});
  cr_assert_str_eq(target.on_host, "per-alloc/<a>/data/ro--");
}

#include "csi/field.h"

#include <criterion/criterion.h>

static gboolean matches(const SimRequest *request, const char *key, const char *value) {
  g_autofree char *wanted = sim_field_normalise(key, value, NULL);
  cr_assert_not_null(wanted, "%s: %s", key, value);
  g_autofree char *found = sim_request_field(request, key);
  return g_str_equal(wanted, found);
}

Test(field, matches_by_value_rather_than_spelling) {
  SimRequest request = {
      .readonly = TRUE,
      .required_bytes = 2048,
      .capability = {.access_mode = SIM_ACCESS_MULTI_NODE_MULTI_WRITER,
                     .mount_flags = {(const char *[]){"ro", "noatime"}, 2}},
      .secrets = {(SimPair[]){{"token", "t"}}, 1},
  };
  cr_assert(matches(&request, "readonly", "Yes"));
  cr_assert(matches(&request, "capacity_range.required_bytes", "2kib"));
  cr_assert(matches(&request, "volume_capability.access_mode.mode", "MULTI_NODE_MULTI_WRITER"));
  cr_assert(matches(&request, "mount_flags", "ro,noatime"));
  cr_assert(matches(&request, "secrets.token", "t"));
  cr_assert(matches(&request, "volume_context", ""));

  cr_assert_not(matches(&request, "readonly", "false"));
  cr_assert_not(matches(&request, "secrets", ""));
  cr_assert_not(matches(&request, "secrets.other", "t"));
}

Test(field, refuses_unknown_keys_and_unsuitable_values) {
  cr_assert_null(sim_field_normalise("volume_idx", "a", NULL));
  cr_assert_null(sim_field_normalise("readonly", "perhaps", NULL));
  cr_assert_null(sim_field_normalise("secrets", "text", NULL));
}

Test(field, tells_a_block_capability_from_a_mount) {
  SimRequest request = {.capability.attachment_mode = SIM_ATTACH_BLOCK_DEVICE};
  cr_assert(matches(&request, "volume_capability.block", ""));
  cr_assert_not(matches(&request, "volume_capability.mount", ""));
}

#include <criterion/criterion.h>

#include "systems/mesos/model/records.h"

Test(mesos_records, a_volume_survives_the_round_trip_in_every_state) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimPair context[] = {{"a=b;c", " two\nlines\\"}, {"é[x]", ""}};
  for (MesosState state = 0; state < MESOS_N_STATES; state++) {
    MesosVolumeRecord saved = {
        .state = state,
        .attachment_mode = SIM_ATTACH_BLOCK_DEVICE,
        .profile = "fast",
        .boot_id = "boot-2",
        .publish_required = TRUE,
        .context = {context, 2},
        .publish_context = {context, 1},
    };
    g_autofree char *text = mesos_volume_record_format(&saved);
    MesosVolumeRecord read;
    cr_assert(mesos_volume_record_parse(text, arena, &read, NULL));
    cr_assert_eq(read.state, state);
    cr_assert_eq(read.attachment_mode, SIM_ATTACH_BLOCK_DEVICE);
    cr_assert_str_eq(read.profile, "fast");
    cr_assert_str_eq(read.boot_id, "boot-2");
    cr_assert(read.publish_required);
    cr_assert_eq(read.context.len, 2);
    cr_assert_str_eq(sim_map_get(read.context, "a=b;c"), " two\nlines\\");
    cr_assert_str_eq(sim_map_get(read.context, "é[x]"), "");
    cr_assert_eq(read.publish_context.len, 1);
  }
}

Test(mesos_records, a_disk_keeps_its_pending_operation) {
  g_autoptr(SimArena) arena = sim_arena_new();
  MesosDiskRecord saved = {
      .resource = {.type = MESOS_DISK_RAW, .id = "vol/1", .size = 5 * SIM_GIB},
      .pending = {MESOS_CREATE_DISK, "uuid", MESOS_DISK_BLOCK, "fast", 7},
  };
  g_autofree char *text = mesos_disk_record_format(&saved);
  MesosDiskRecord read;
  cr_assert(mesos_disk_record_parse(text, arena, &read, NULL));
  cr_assert_eq(read.resource.type, MESOS_DISK_RAW);
  cr_assert_str_eq(read.resource.id, "vol/1");
  cr_assert_null(read.resource.profile);
  cr_assert_eq(read.resource.size, 5 * SIM_GIB);
  cr_assert_eq(read.pending.kind, MESOS_CREATE_DISK);
  cr_assert_str_eq(read.pending.uuid, "uuid");
  cr_assert_eq(read.pending.type, MESOS_DISK_BLOCK);
  cr_assert_str_eq(read.pending.profile, "fast");
  cr_assert_eq(read.pending.size, 7);
}

static void assert_unreadable(const char *text, const char *message) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GError) error = NULL;
  MesosVolumeRecord read;
  cr_assert_not(mesos_volume_record_parse(text, arena, &read, &error));
  cr_assert_str_eq(error->message, message);
}

Test(mesos_records, a_damaged_volume_is_unreadable) {
  assert_unreadable("\x01\x02", "it is corrupt");
  assert_unreadable("[volume]\n", "its state is UNKNOWN");
  assert_unreadable("[volume]\nstate=MOUNTED\n", "its state is MOUNTED");
  assert_unreadable("[volume]\nstate=CREATED\ncapability=tape\n", "its capability is tape");
}

Test(mesos_records, an_operation_that_cannot_be_replayed_is_unreadable) {
  g_autoptr(SimArena) arena = sim_arena_new();
  MesosDiskRecord read;
  cr_assert_not(mesos_disk_record_parse("[operation]\nkind=DESTROY_DISK\n", arena, &read, NULL));
  cr_assert_not(mesos_disk_record_parse("[operation]\nkind=CREATE_DISK\n", arena, &read, NULL));
}

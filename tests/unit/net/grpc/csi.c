#include <criterion/criterion.h>

#include "client.h"
#include "plugin/services/adapter.h"
#include "support/rig.h"
#include "world/node.h"
#include "world/volume.h"

#define CONTROLLER(method) "/csi.v1.Controller/" method
#define NODE(method) "/csi.v1.Node/" method

/* Declares `client`, which talks to the plugin on n1. */
#define CONNECT(rig)                                                                               \
  CsiEndpoint endpoint = {(rig)->world, (rig)->plugin, (rig)->n1};                                 \
  g_autoptr(Client) client = client_new((rig)->sched, csi_service(&endpoint))

static Csi__VolumeCapability *new_capability(SimArena *arena, int mode) {
  Csi__VolumeCapability *capability = sim_arena_array(arena, Csi__VolumeCapability, 1);
  csi__volume_capability__init(capability);
  csi__choice__init(capability->access_mode = sim_arena_array(arena, Csi__Choice, 1));
  csi__mount_volume__init(capability->mount = sim_arena_array(arena, Csi__MountVolume, 1));
  capability->access_mode->value = mode;
  return capability;
}

static void assert_offers(Client *client, const char *path, const char *expected) {
  Csi__Empty request = CSI__EMPTY__INIT;
  const Csi__Capabilities *answer = client_answer(client, client_call(client, path, &request.base),
                                                  &csi__capabilities__descriptor);
  g_autoptr(GString) types = g_string_new(NULL);
  for (gsize i = 0; i < answer->n_capabilities; i++)
    g_string_append_printf(types, "%d", answer->capabilities[i]->type->value);
  cr_assert_str_eq(types->str, expected);
}

RigTest(csi, everything_is_offered_by_default) {
  CONNECT(rig);
  assert_offers(client, CONTROLLER("ControllerGetCapabilities"), "123489");
  assert_offers(client, NODE("NodeGetCapabilities"), "123");
}

RigTestWith(csi, offers_follow_the_scenario,
            "plugin: {stage: false, attach: false, create: false, expand: false}\n", "") {
  CONNECT(rig);
  assert_offers(client, CONTROLLER("ControllerGetCapabilities"), "34");
  assert_offers(client, NODE("NodeGetCapabilities"), "2");
}

static Exchange *list(Client *client, int max_entries, const char *token) {
  Csi__ListRequest request = CSI__LIST_REQUEST__INIT;
  request.max_entries = max_entries;
  request.starting_token = (char *)token;
  return client_call(client, CONTROLLER("ListVolumes"), &request.base);
}

RigTest(csi, a_page_token_outlives_the_volume_that_it_names) {
  CONNECT(rig);
  cr_assert(sim_backing_create(sim_world_backing(rig->world, "c"), SIM_MIB, NULL));
  const Csi__ListResponse *page =
      client_answer(client, list(client, 1, ""), &csi__list_response__descriptor);
  cr_assert_eq(page->n_entries, 1);
  cr_assert_str_eq(page->entries[0]->volume->volume_id, "a");

  sim_backing_delete(sim_world_find_backing(rig->world, "b"));
  page = client_answer(client, list(client, 1, page->next_token), &csi__list_response__descriptor);
  cr_assert_eq(page->n_entries, 1);
  cr_assert_str_eq(page->entries[0]->volume->volume_id, "c");
  cr_assert_eq(page->entries[0]->volume->capacity_bytes, SIM_MIB);
  cr_assert_str_eq(page->next_token, "");

  cr_assert_eq(list(client, 0, "nonsense")->code, SIM_CODE_ABORTED);
  cr_assert_eq(list(client, -1, "")->code, SIM_CODE_INVALID_ARGUMENT);
}

RigTest(csi, create_checks_every_capability_and_the_range) {
  CONNECT(rig);
  SimArena *arena = rig->world->arena;
  Csi__CapacityRange range = CSI__CAPACITY_RANGE__INIT;
  Csi__CreateRequest request = CSI__CREATE_REQUEST__INIT;
  request.name = (char *)"new";
  request.capacity_range = &range;
  request.volume_capabilities =
      (Csi__VolumeCapability *[]){new_capability(arena, 1), new_capability(arena, 99)};
  request.n_volume_capabilities = 2;
  const char *create = CONTROLLER("CreateVolume");
  cr_assert_eq(client_call(client, create, &request.base)->code, SIM_CODE_INVALID_ARGUMENT);

  request.n_volume_capabilities = 1;
  range.required_bytes = -1;
  cr_assert_eq(client_call(client, create, &request.base)->code, SIM_CODE_INVALID_ARGUMENT);

  range.required_bytes = 4096;
  const Csi__CreateResponse *answer = client_answer(
      client, client_call(client, create, &request.base), &csi__create_response__descriptor);
  cr_assert_str_eq(answer->volume->volume_id, "new");
  cr_assert_eq(answer->volume->capacity_bytes, 4096);
}

RigTest(csi, validation_repeats_what_it_confirms) {
  CONNECT(rig);
  Csi__ValidateRequest request = CSI__VALIDATE_REQUEST__INIT;
  request.volume_id = (char *)"a";
  request.volume_capabilities = (Csi__VolumeCapability *[]){new_capability(rig->world->arena, 5)};
  request.n_volume_capabilities = 1;
  for (gboolean briefly = FALSE; briefly <= TRUE; briefly++) {
    endpoint.confirms_briefly = briefly;
    const Csi__ValidateResponse *answer = client_answer(
        client, client_call(client, CONTROLLER("ValidateVolumeCapabilities"), &request.base),
        &csi__validate_response__descriptor);
    cr_assert_eq(answer->confirmed->n_volume_capabilities, briefly ? 0 : 1);
  }
}

RigTest(csi, stats_give_the_capacity_of_what_is_mounted) {
  CONNECT(rig);
  rig_mount(rig, "a", "staging", "target");
  Csi__StatsRequest request = CSI__STATS_REQUEST__INIT;
  request.volume_id = (char *)"a";
  request.volume_path = (char *)"/csi/target";
  const Csi__StatsResponse *answer =
      client_answer(client, client_call(client, NODE("NodeGetVolumeStats"), &request.base),
                    &csi__stats_response__descriptor);
  cr_assert_eq(answer->usage[0]->total, SIM_GIB);

  request.volume_id = (char *)"b";
  cr_assert_eq(client_call(client, NODE("NodeGetVolumeStats"), &request.base)->code,
               SIM_CODE_NOT_FOUND);
}

Test(csi, a_map_reads_the_same_in_any_order) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimMap sent = {(SimPair[]){{"b", "2"}, {"a", "1"}}, 2};
  SimMap read = csi_map(arena, csi_pairs(arena, sent), sent.len);
  cr_assert_str_eq(read.items[0].key, "a");
  cr_assert_str_eq(read.items[1].value, "2");
}

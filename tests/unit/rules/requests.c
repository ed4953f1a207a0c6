/* The rules about what a request holds, and about sending it again. */
#include <criterion/criterion.h>

#include "plugin/faults.h"
#include "support/rig.h"
#include "world/node.h"

static SimRequest attach_request(Rig *rig) {
  return rig_request(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n1, "a", NULL, NULL);
}

static void send_request(Rig *rig, SimRequest request) {
  sim_plugin_call(rig->plugin, rig->n1, &request, SIM_FOREVER);
}

RigTestWith(requests, readonly_needs_the_capability, "plugin: {publish_readonly: false}", "") {
  SimRequest request = attach_request(rig);
  send_request(rig, request);
  rig_assert_broke(rig, "");
  request.readonly = TRUE;
  send_request(rig, request);
  rig_assert_broke(rig, "invalid-request");
}

RigTest(requests, a_publish_needs_the_staging_path) {
  send_request(rig, attach_request(rig));
  rig_call(rig, SIM_CALL_NODE_PUBLISH, rig->n1, "a", NULL, "t/1");
  rig_assert_broke(rig, "invalid-request");
}

RigTest(requests, the_publish_context_is_handed_on) {
  send_request(rig, attach_request(rig));
  SimRequest request = rig_request(rig, SIM_CALL_NODE_STAGE, rig->n1, "a", "s/a", NULL);
  send_request(rig, request);
  rig_assert_broke(rig, "");
  request.publish_context = (SimMap){0};
  send_request(rig, request);
  rig_assert_broke(rig, "dropped-context");
}

RigTest(requests, no_context_or_secret_is_made_up) {
  SimMap other = {&(SimPair){"key", "value"}, 1, TRUE};
  SimRequest request = attach_request(rig);
  request.volume_context = other;
  send_request(rig, request);
  rig_assert_broke(rig, "dropped-context");
  request = attach_request(rig);
  request.secrets = other;
  send_request(rig, request);
  rig_assert_broke(rig, "dropped-context");
}

RigTestWith(requests, only_some_answers_forbid_a_retry, "",
            "- fail: {call: ControllerPublishVolume, code: UNAVAILABLE}\n"
            "- fail: {call: ControllerPublishVolume, code: INVALID_ARGUMENT}") {
  const char *broken[] = {"", "forbidden-retry"};
  for (guint i = 0; i < G_N_ELEMENTS(broken); i++) {
    sim_plugin_arm(rig->plugin, rig_step(rig, i));
    send_request(rig, attach_request(rig));
    send_request(rig, attach_request(rig));
    rig_assert_broke(rig, broken[i]);
  }
}

#include "scenario/step.h"

const SimNames sim_verb_names =
    SIM_NAMES("run", "stop", "crash", "exit", "register", "create", "update", "expand", "detach",
              "deregister", "delete", "destroy", "profile", "restart", "upgrade", "power_off",
              "power_on", "reboot", "drain", "out_of_service", "eligible", "partition", "plugin",
              "failover", "gc", "send", "write", "wait", "fail", "hold", "release", "break", "busy",
              "unmount", "remove_path", "lose", "heal", "parallel", "expect");

gboolean sim_step_is_refused(const SimStep *step, const SimVersion *version) {
  return step->refused ||
         (step->refused_on != NULL && sim_range_contains(step->refused_on, version));
}

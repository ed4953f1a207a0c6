#include "scenario/step.h"

const SimNames sim_verb_names = SIM_NAMES(
    "run", "stop", "crash", "register", "create", "update", "expand", "detach", "deregister",
    "delete", "destroy", "profile", "restart", "upgrade", "power_off", "power_on", "reboot",
    "drain", "plugin", "failover", "gc", "write", "wait", "fail", "hold", "release", "break",
    "busy", "unmount", "remove_path", "heal", "parallel", "expect");

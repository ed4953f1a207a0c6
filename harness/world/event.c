#include "world/event.h"

const SimNames sim_event_kind_names =
    SIM_NAMES("step", "call", "mount", "unmount", "claim", "task", "fault", "note", "violation");

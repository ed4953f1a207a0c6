/* The kinds of disturbance, by which findings are grouped. */
#pragma once

#include "base/names.h"

typedef enum {
  SIM_TROUBLE_FAILED_CALL,
  SIM_TROUBLE_LOST_REPLY,
  SIM_TROUBLE_HELD_CALL,
  SIM_TROUBLE_RESTART,
  SIM_TROUBLE_REBOOT,
  SIM_TROUBLE_NODE_LOSS,
  SIM_TROUBLE_PLUGIN_REPLACEMENT,
  SIM_TROUBLE_FAILOVER,
  SIM_TROUBLE_GC,
  SIM_TROUBLE_DISK_FAULT,
  SIM_TROUBLE_BUSY_MOUNT,
  SIM_TROUBLE_CRASH,
  SIM_TROUBLE_SLOW_STOP,
  SIM_TROUBLE_MOUNT_FLAGS,
  SIM_TROUBLE_READ_ONLY,
  SIM_TROUBLE_SCHEDULE,
  SIM_N_TROUBLES,
} SimTrouble;

/* Bit `1 << kind` for each. */
typedef guint SimTroubles;

/* Both return a new string: "slow-stop+gc", and "a slow stop and garbage collection". */
char *sim_troubles_slug(SimTroubles kinds);
char *sim_troubles_phrase(SimTroubles kinds);

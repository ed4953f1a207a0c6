/* The kinds of disturbance, by which findings are grouped. */
#pragma once

#include <glib.h>

typedef enum {
  SIM_DISTURB_FAILED_CALL,
  SIM_DISTURB_LOST_REPLY,
  SIM_DISTURB_HELD_CALL,
  SIM_DISTURB_RESTART,
  SIM_DISTURB_REBOOT,
  SIM_DISTURB_NODE_LOSS,
  SIM_DISTURB_PARTITION,
  SIM_DISTURB_INELIGIBLE,
  SIM_DISTURB_PLUGIN_REPLACEMENT,
  SIM_DISTURB_CONTROLLER_LOSS,
  SIM_DISTURB_FAILOVER,
  SIM_DISTURB_GC,
  SIM_DISTURB_DISK_FAULT,
  SIM_DISTURB_BUSY_MOUNT,
  SIM_DISTURB_LOST_VOLUME,
  SIM_DISTURB_CRASH,
  SIM_DISTURB_EXIT,
  SIM_DISTURB_SLOW_STOP,
  SIM_DISTURB_MOUNT_FLAGS,
  SIM_DISTURB_READ_ONLY,
  SIM_DISTURB_SCHEDULE,
  SIM_N_DISTURBANCE_KINDS,
} SimDisturbanceKind;

/* Bit `1 << kind` for each. */
typedef guint SimDisturbanceKinds;

/* Both return a new string: "slow-stop+gc", and "a slow stop and garbage collection". */
char *sim_disturbance_kinds_slug(SimDisturbanceKinds kinds);
char *sim_disturbance_kinds_phrase(SimDisturbanceKinds kinds);

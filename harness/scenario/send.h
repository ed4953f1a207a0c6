/* The `send` step: one CSI call, as its author wrote it. */
#pragma once

#include "scenario/step.h"

typedef enum {
  SIM_OMIT_NAME,
  SIM_OMIT_VOLUME_ID,
  SIM_OMIT_NODE_ID,
  SIM_OMIT_STAGING_PATH,
  SIM_OMIT_TARGET_PATH,
  SIM_OMIT_CAPABILITY,
} SimOmission;

/* The call, volume and node are the step's. What is zero here is as the system would send it. */
struct SimSend {
  const char *staging_path;
  const char *target_path;
  const char *node_id;
  SimAccessMode access_mode;
  SimMaybe readonly;
  SimStrings mount_flags;
  guint64 capacity;
  guint omit; /* Bit `1 << field` for each SimOmission. */
};

static inline gboolean sim_send_omits(const SimSend *send, SimOmission field) {
  return (send->omit >> field & 1) != 0;
}

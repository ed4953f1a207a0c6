#include "explore/kind.h"

typedef struct {
  const char *slug;
  const char *phrase;
} Words;

static const Words words[SIM_N_DISTURBANCE_KINDS] = {
    [SIM_DISTURB_FAILED_CALL] = {"failed-call", "a failed call"},
    [SIM_DISTURB_LOST_REPLY] = {"lost-reply", "a call that fails after its work"},
    [SIM_DISTURB_HELD_CALL] = {"held-call", "a slow call"},
    [SIM_DISTURB_RESTART] = {"restart", "an agent restart"},
    [SIM_DISTURB_REBOOT] = {"reboot", "a reboot"},
    [SIM_DISTURB_NODE_LOSS] = {"node-loss", "the loss of a node"},
    [SIM_DISTURB_PARTITION] = {"partition", "a partition"},
    [SIM_DISTURB_INELIGIBLE] = {"ineligible", "an ineligible node"},
    [SIM_DISTURB_PLUGIN_REPLACEMENT] = {"plugin-replacement", "a new plugin"},
    [SIM_DISTURB_CONTROLLER_LOSS] = {"controller-loss", "the loss of a controller"},
    [SIM_DISTURB_FAILOVER] = {"failover", "a failover"},
    [SIM_DISTURB_GC] = {"gc", "garbage collection"},
    [SIM_DISTURB_DISK_FAULT] = {"disk-fault", "a filesystem fault"},
    [SIM_DISTURB_BUSY_MOUNT] = {"busy-mount", "a busy mount"},
    [SIM_DISTURB_LOST_VOLUME] = {"lost-volume", "the loss of a volume"},
    [SIM_DISTURB_CRASH] = {"crash", "a crashed task"},
    [SIM_DISTURB_EXIT] = {"exit", "a task that ends well"},
    [SIM_DISTURB_SLOW_STOP] = {"slow-stop", "a slow stop"},
    [SIM_DISTURB_MOUNT_FLAGS] = {"mount-flags", "mount flags"},
    [SIM_DISTURB_READ_ONLY] = {"read-only", "a read-only mount"},
    [SIM_DISTURB_SCHEDULE] = {"schedule", "another schedule"},
};

/* Shrinking can leave a part of the original that fails by itself. */
static const Words none = {"fewer-steps", "some steps left out"};

static char *join(SimDisturbanceKinds kinds, gboolean as_slug) {
  if (kinds == 0)
    return g_strdup(as_slug ? none.slug : none.phrase);
  GString *text = g_string_new(NULL);
  for (guint kind = 0; kind < SIM_N_DISTURBANCE_KINDS; kind++) {
    if ((kinds & 1U << kind) == 0)
      continue;
    if (text->len > 0)
      g_string_append(text, as_slug ? "+" : " and ");
    g_string_append(text, as_slug ? words[kind].slug : words[kind].phrase);
  }
  return g_string_free(text, FALSE);
}

char *sim_disturbance_kinds_slug(SimDisturbanceKinds kinds) {
  return join(kinds, TRUE);
}

char *sim_disturbance_kinds_phrase(SimDisturbanceKinds kinds) {
  return join(kinds, FALSE);
}

#include "explore/trouble.h"

typedef struct {
  const char *slug;
  const char *phrase;
} Words;

static const Words words[SIM_N_TROUBLES] = {
    [SIM_TROUBLE_FAILED_CALL] = {"failed-call", "a failed call"},
    [SIM_TROUBLE_LOST_REPLY] = {"lost-reply", "a call that fails after its work"},
    [SIM_TROUBLE_HELD_CALL] = {"held-call", "a slow call"},
    [SIM_TROUBLE_RESTART] = {"restart", "an agent restart"},
    [SIM_TROUBLE_REBOOT] = {"reboot", "a reboot"},
    [SIM_TROUBLE_NODE_LOSS] = {"node-loss", "the loss of a node"},
    [SIM_TROUBLE_PLUGIN_REPLACEMENT] = {"plugin-replacement", "a new plugin"},
    [SIM_TROUBLE_FAILOVER] = {"failover", "a failover"},
    [SIM_TROUBLE_GC] = {"gc", "garbage collection"},
    [SIM_TROUBLE_DISK_FAULT] = {"disk-fault", "a filesystem fault"},
    [SIM_TROUBLE_BUSY_MOUNT] = {"busy-mount", "a busy mount"},
    [SIM_TROUBLE_CRASH] = {"crash", "a crashed task"},
    [SIM_TROUBLE_SLOW_STOP] = {"slow-stop", "a slow stop"},
    [SIM_TROUBLE_MOUNT_FLAGS] = {"mount-flags", "mount flags"},
    [SIM_TROUBLE_READ_ONLY] = {"read-only", "a read-only mount"},
    [SIM_TROUBLE_SCHEDULE] = {"schedule", "another schedule"},
};

/* Shrinking can leave a part of the original that fails by itself. */
static const Words none = {"fewer-steps", "some steps left out"};

static char *join(SimTroubles kinds, gboolean as_slug) {
  if (kinds == 0)
    return g_strdup(as_slug ? none.slug : none.phrase);
  GString *text = g_string_new(NULL);
  for (guint kind = 0; kind < SIM_N_TROUBLES; kind++) {
    if ((kinds & 1U << kind) == 0)
      continue;
    if (text->len > 0)
      g_string_append(text, as_slug ? "+" : " and ");
    g_string_append(text, as_slug ? words[kind].slug : words[kind].phrase);
  }
  return g_string_free(text, FALSE);
}

char *sim_troubles_slug(SimTroubles kinds) {
  return join(kinds, TRUE);
}

char *sim_troubles_phrase(SimTroubles kinds) {
  return join(kinds, FALSE);
}

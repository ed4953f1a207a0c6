/* What answers CSI calls. The plugin stands in front of it, and keeps the instances, holds,
 * injected failures and the log, so those mean the same for every driver. */
#pragma once

#include "world/world.h"

/* A call, and the driver's answer to it. */
typedef struct {
  SimCallInfo info;
  SimNode *server;        /* The node whose instance took the call. */
  const char *stray_path; /* A path in the request that is not inside the root, or NULL. */

  SimResponse response;
  gboolean changed; /* It changed storage, an attachment or a mount. */
} SimDriverCall;

typedef struct SimDriver SimDriver;

struct SimDriver {
  /* Gives the `self` of one run. A driver with settings embeds this struct in its own. */
  gpointer (*create)(const SimDriver *driver, SimWorld *world);
  void (*free)(gpointer self);

  /* See sim_plugin_expect_create(). `name` lives as long as the world. */
  void (*expect_create)(gpointer self, const char *name, SimVolume *volume);

  /* The rest come in this order for each call. */

  /* The storage that the request names, or NULL. */
  SimBacking *(*resolve)(gpointer self, const SimRequest *request);
  /* Comes before any hold. FALSE means that it has refused the call. */
  gboolean (*admit)(gpointer self, SimDriverCall *call);
  /* Left out if an injected failure takes its place. It runs on the call's fiber, which is
   * cancelled if the instance stops, and may wait. The world is up to date when it returns. */
  void (*serve)(gpointer self, SimDriverCall *call);
  /* The call is over, however far it came. */
  void (*finish)(gpointer self, const SimDriverCall *call);
};

/* Sets the call's code and message, and returns FALSE. */
gboolean sim_call_refuse(SimDriverCall *call, SimCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

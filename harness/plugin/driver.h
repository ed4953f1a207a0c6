/* What answers CSI calls. The plugin stands in front of it, and keeps the instances, holds,
 * injected failures and the log, so those mean the same for every driver. */
#pragma once

#include "world/world.h"

/* A call, and the driver's answer to it. */
typedef struct {
  SimCallInfo info;
  SimNode *server;        /* The node whose instance took the call. */
  const char *stray_path; /* A path in the request that is not inside the root, or NULL. */

  GBytes *encoded_request; /* As it came over gRPC, or NULL. */

  SimResponse response;
  GBytes *encoded_response; /* A real driver's OK, to be sent on as it is; or NULL. */
  gboolean unserved;        /* The response is not the driver's own: it could not be asked. */
  gboolean changed;         /* It changed storage, an attachment or a mount. */
} SimDriverCall;

/* What a driver that runs as real processes has besides. */
typedef struct {
  const char *file;       /* That describes it, as the user named it. */
  SimStrings shown;       /* The host's paths that its sandbox must show. */
  gboolean has_old_build; /* To upgrade from. */

  /* On a fiber, before the system starts: learns its capabilities, and creates the first volumes.
   * `log_dir` may be NULL. */
  gboolean (*prepare)(gpointer self, const char *log_dir, GError **error);
  /* Says which build the node's next process is. */
  void (*use_old_build)(gpointer self, const SimNode *node, gboolean old);
  /* Neither waits. On return from `stop` the node's processes are gone. */
  void (*start)(gpointer self, const SimNode *node);
  void (*stop)(gpointer self, const SimNode *node);
  /* Brings the world up to date with what it has done outside any call. */
  void (*catch_up)(gpointer self);
  /* Whether it is at work on a call, rather than idle or hung on the disk. */
  gboolean (*is_working)(gpointer self);
  /* See sim_plugin_relay(). */
  GBytes *(*relay)(gpointer self, const SimNode *node, const char *method, GBytes *request,
                   SimResponse *out);
} SimRealDriver;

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
  /* Comes before any hold. FALSE means that it has refused the call. May be NULL. */
  gboolean (*admit)(gpointer self, SimDriverCall *call);
  /* Left out if an injected failure takes its place. It runs on the call's fiber, which is
   * cancelled if the instance stops, and may wait. The world is up to date when it returns. */
  void (*serve)(gpointer self, SimDriverCall *call);
  /* The call is over, however far it came. May be NULL. */
  void (*finish)(gpointer self, const SimDriverCall *call);

  const SimRealDriver *real; /* NULL for the simulated driver. */
};

/* Sets the call's code and message, and returns FALSE. */
gboolean sim_call_refuse(SimDriverCall *call, SimCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Each does to the world what a successful call of its kind does, and sets `changed`. */
void sim_call_delete_volume(SimDriverCall *call);
void sim_call_detach(SimDriverCall *call);

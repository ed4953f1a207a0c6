/* Nomad's HTTP API. */
#pragma once

#include "net/json.h"
#include "systems/nomad/real/cluster.h"

/* Returns a new "PREFIX/NAME/SUFFIX?namespace=NAMESPACE", escaped. `suffix` may be NULL. */
char *nomad_real_api_path(const char *prefix, const char *name, const char *suffix,
                          const char *namespace);

/* Waits until any change of leader is over. */
gboolean nomad_real_api_await_leader(NomadRealCluster *cluster, GError **error);

/* Sends an operator's request once there is a leader, and waits as long as it takes. Any answer but
 * success is SIM_ERROR_REFUSED, with Nomad's words. `body` may be NULL. */
gboolean nomad_real_api_send(NomadRealCluster *cluster, const char *method, const char *path,
                             JsonObject *body, GError **error);

/* Reads from the server, waiting out a change of leader. What is not found reads as JSON's null. */
JsonNode *nomad_real_api_get(NomadRealCluster *cluster, const char *path, GError **error);

/* Something to wait for, in what an agent says at `path`. */
typedef struct {
  guint port;
  const char *path;
  gboolean (*is_reached)(JsonNode *answer, gpointer data); /* NULL takes any answer. */
  gpointer data;
  SimDuration deadline;

  /* At the deadline: whose log to show, after what words. Without a `problem` the wait just
   * ends. */
  const NomadRealAgent *agent;
  const char *problem;
} NomadRealGoal;

gboolean nomad_real_api_await(NomadRealCluster *cluster, const NomadRealGoal *goal, GError **error);

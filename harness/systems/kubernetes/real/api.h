/* The API server. A `path` is that of a resource, such as "/api/v1/nodes/n1". */
#pragma once

#include "net/json.h"
#include "systems/kubernetes/real/cluster.h"

#define KUBE_TOKEN "stagesim"

#define KUBE_NODES "/api/v1/nodes"
#define KUBE_VOLUMES "/api/v1/persistentvolumes"
#define KUBE_STORAGE "/apis/storage.k8s.io/v1"
#define KUBE_ATTACHMENTS KUBE_STORAGE "/volumeattachments"

/* Returns a new object from JSON that is written with ' for ". The arguments are not escaped, so
 * they must be names that Kubernetes accepts; set any other text on the result. */
JsonObject *kube_json(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Returns the new object that the server answers with. If it refuses, the error is
 * SIM_ERROR_REFUSED, with its words. A PATCH is a JSON merge patch. `body` may be NULL. */
JsonObject *kube_api_ask(KubeCluster *cluster, const char *method, const char *path,
                         JsonObject *body, GError **error);

/* The same where the answer is of no interest. Takes `body`. */
gboolean kube_api_send(KubeCluster *cluster, const char *method, const char *path, JsonObject *body,
                       GError **error);

/* Whether the error is the refusal for something that does not exist. */
gboolean kube_is_not_found(const GError *error);

/* Whether a GET succeeds now. */
gboolean kube_api_has(KubeCluster *cluster, const char *path);

/* Calls `on_line`, off any fiber, with each line of the answer, until that ends. */
void kube_api_stream(KubeCluster *cluster, const char *path, SimHttpLineFunc on_line,
                     gpointer data);

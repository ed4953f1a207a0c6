/* The objects of one resource, kept up to date by a watch. */
#pragma once

#include "net/json.h"

typedef struct KubeCluster KubeCluster;
typedef struct KubeCache KubeCache;

/* Told of each change once the cache has it, and must not wait. `before` is NULL for a new object,
 * and `after` for one that has gone. */
typedef void (*KubeChangeFunc)(KubeCluster *cluster, JsonObject *before, JsonObject *after);

/* `key` is the member of an object's metadata that it is filed under. Both strings are borrowed,
 * and `on_change` may be NULL. The watch runs in the cluster's background. */
KubeCache *kube_cache_new(KubeCluster *cluster, const char *path, const char *key,
                          KubeChangeFunc on_change);
void kube_cache_free(KubeCache *cache);

/* The objects are borrowed until the caller next waits. */
JsonObject *kube_cache_find(const KubeCache *cache, const char *key);
GList *kube_cache_list(const KubeCache *cache);

/* Takes in an object that the server answered with, unless the watch has brought a newer one. */
void kube_cache_store(KubeCache *cache, JsonObject *object);

/* A member of the object's metadata, or "". */
const char *kube_metadata(JsonObject *object, const char *name);
gboolean kube_is_being_deleted(JsonObject *object);

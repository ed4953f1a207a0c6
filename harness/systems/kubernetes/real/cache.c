#include "systems/kubernetes/real/cache.h"

#include "systems/kubernetes/real/api.h"

#define REWATCH_DELAY (100 * SIM_MILLISECOND)

struct KubeCache {
  KubeCluster *cluster;
  const char *path;
  const char *key;
  KubeChangeFunc on_change;
  GHashTable *objects;
};

const char *kube_metadata(JsonObject *object, const char *name) {
  return sim_json_get_text(sim_json_get_object(object, "metadata"), name);
}

gboolean kube_is_being_deleted(JsonObject *object) {
  return kube_metadata(object, "deletionTimestamp")[0] != '\0';
}

static guint64 version_of(JsonObject *object) {
  return g_ascii_strtoull(kube_metadata(object, "resourceVersion"), NULL, 10);
}

static void replace(KubeCache *cache, const char *key, JsonObject *after) {
  g_autofree char *old_key = NULL;
  g_autoptr(JsonObject) before = NULL;
  g_hash_table_steal_extended(cache->objects, key, (gpointer *)&old_key, (gpointer *)&before);
  if (after != NULL)
    g_hash_table_insert(cache->objects, g_strdup(key), json_object_ref(after));
  if (cache->on_change != NULL && (before != NULL || after != NULL))
    cache->on_change(cache->cluster, before, after);
}

void kube_cache_store(KubeCache *cache, JsonObject *object) {
  const char *key = kube_metadata(object, cache->key);
  if (version_of(object) > version_of(kube_cache_find(cache, key)))
    replace(cache, key, object);
}

static void take_event(gpointer data, const char *line) {
  KubeCache *cache = data;
  g_autoptr(JsonObject) event = sim_json_parse(line);
  JsonObject *object = sim_json_get_object(event, "object");
  if (sim_json_is(event, "type", "DELETED"))
    replace(cache, kube_metadata(object, cache->key), NULL);
  else if (sim_json_is(event, "type", "ADDED") || sim_json_is(event, "type", "MODIFIED"))
    kube_cache_store(cache, object);
}

static void take_list(KubeCache *cache, JsonObject *list) {
  g_autoptr(GPtrArray) items = sim_json_list(list, "items");
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < items->len; i++) {
    kube_cache_store(cache, items->pdata[i]);
    g_hash_table_add(listed, (gpointer)kube_metadata(items->pdata[i], cache->key));
  }
  g_autoptr(GList) keys = g_hash_table_get_keys(cache->objects);
  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_hash_table_contains(listed, key->data))
      replace(cache, key->data, NULL);
}

/* A watch without a list's version can stay silent. The server ends each watch after a while. */
static void follow(gpointer data) {
  KubeCache *cache = data;
  do {
    GError *error = NULL;
    g_autoptr(JsonObject) list = kube_api_ask(cache->cluster, "GET", cache->path, NULL, &error);
    if (list == NULL) {
      kube_abort(cache->cluster, error);
      return;
    }
    take_list(cache, list);
    g_autofree char *path = g_strdup_printf("%s?watch=true&resourceVersion=%s", cache->path,
                                            kube_metadata(list, "resourceVersion"));
    kube_api_stream(cache->cluster, path, take_event, cache);
  } while (sim_sleep(cache->cluster->sched, REWATCH_DELAY));
}

KubeCache *kube_cache_new(KubeCluster *cluster, const char *path, const char *key,
                          KubeChangeFunc on_change) {
  KubeCache *cache = g_new(KubeCache, 1);
  *cache = (KubeCache){
      cluster, path, key, on_change,
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_object_unref)};
  sim_spawn(cluster->background, follow, cache, NULL);
  return cache;
}

void kube_cache_free(KubeCache *cache) {
  if (cache == NULL)
    return;
  g_hash_table_unref(cache->objects);
  g_free(cache);
}

JsonObject *kube_cache_find(const KubeCache *cache, const char *key) {
  return g_hash_table_lookup(cache->objects, key);
}

GList *kube_cache_list(const KubeCache *cache) {
  return g_hash_table_get_values(cache->objects);
}

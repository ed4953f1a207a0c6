#include "plugin/requests.h"

#include <stdlib.h>

static guint request_hash(gconstpointer data) {
  const SimRequest *request = data;
  return request->call ^ g_direct_hash(request->volume_id) * 31 ^
         g_direct_hash(request->target_path) * 127 ^ g_direct_hash(request->node_id) * 8191 ^
         g_direct_hash(request->name);
}

static gboolean request_equal(gconstpointer left, gconstpointer right) {
  const SimRequest *a = left;
  const SimRequest *b = right;
  return a->call == b->call && a->readonly == b->readonly && a->volume_id == b->volume_id &&
         a->node_id == b->node_id && a->name == b->name && a->staging_path == b->staging_path &&
         a->target_path == b->target_path &&
         a->capability.access_mode == b->capability.access_mode &&
         a->capability.attachment_mode == b->capability.attachment_mode &&
         a->capability.fs_type == b->capability.fs_type &&
         a->capability.mount_flags.items == b->capability.mount_flags.items &&
         a->required_bytes == b->required_bytes && a->limit_bytes == b->limit_bytes &&
         a->volume_context.items == b->volume_context.items &&
         a->publish_context.items == b->publish_context.items &&
         a->secrets.items == b->secrets.items && a->parameters.items == b->parameters.items;
}

static guint list_hash(gconstpointer data) {
  guint hash = 0;
  for (const char *const *item = data; *item != NULL; item++)
    hash = hash * 31 + g_direct_hash(*item);
  return hash;
}

void sim_requests_init(SimRequests *requests, SimArena *arena) {
  *requests = (SimRequests){
      .arena = arena,
      .requests = g_hash_table_new(request_hash, request_equal),
      .lists = g_hash_table_new(list_hash, (GEqualFunc)g_strv_equal),
  };
}

void sim_requests_clear(SimRequests *requests) {
  g_hash_table_unref(requests->requests);
  g_hash_table_unref(requests->lists);
}

static const char *intern_text(SimRequests *requests, const char *text) {
  return text != NULL && *text != '\0' ? sim_arena_intern(requests->arena, text) : NULL;
}

static gpointer intern_copy(SimRequests *requests, GHashTable *set, gconstpointer data,
                            gsize size) {
  gpointer copy = g_hash_table_lookup(set, data);
  if (copy == NULL) {
    copy = sim_arena_copy(requests->arena, data, size);
    g_hash_table_add(set, copy);
  }
  return copy;
}

static SimStrings intern_strings(SimRequests *requests, SimStrings strings) {
  if (strings.len == 0)
    return (SimStrings){0};
  g_autofree const char **items = g_new0(const char *, strings.len + 1);
  for (guint i = 0; i < strings.len; i++)
    items[i] = sim_arena_intern(requests->arena, strings.items[i]);
  gsize size = (strings.len + 1) * sizeof *items;
  return (SimStrings){intern_copy(requests, requests->lists, items, size), strings.len, TRUE};
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(((const SimPair *)a)->key, ((const SimPair *)b)->key);
}

static SimMap intern_map(SimRequests *requests, SimMap map) {
  if (map.len == 0)
    return (SimMap){0};
  /* An array of pairs is also a list of strings, ended here by a pair of NULLs. */
  g_autofree SimPair *pairs = g_new0(SimPair, map.len + 1);
  for (guint i = 0; i < map.len; i++)
    pairs[i] = (SimPair){sim_arena_intern(requests->arena, map.items[i].key),
                         sim_arena_intern(requests->arena, map.items[i].value)};
  qsort(pairs, map.len, sizeof *pairs, compare_keys);
  gsize size = (map.len + 1) * sizeof *pairs;
  return (SimMap){intern_copy(requests, requests->lists, pairs, size), map.len, TRUE};
}

const SimRequest *sim_requests_intern(SimRequests *requests, const SimRequest *request) {
  SimRequest copy = *request;
  copy.volume_id = intern_text(requests, request->volume_id);
  copy.node_id = intern_text(requests, request->node_id);
  copy.name = intern_text(requests, request->name);
  copy.staging_path = intern_text(requests, request->staging_path);
  copy.target_path = intern_text(requests, request->target_path);
  copy.capability.fs_type = intern_text(requests, request->capability.fs_type);
  copy.capability.mount_flags = intern_strings(requests, request->capability.mount_flags);
  copy.volume_context = intern_map(requests, request->volume_context);
  copy.publish_context = intern_map(requests, request->publish_context);
  copy.secrets = intern_map(requests, request->secrets);
  copy.parameters = intern_map(requests, request->parameters);
  return intern_copy(requests, requests->requests, &copy, sizeof copy);
}

#include "runner/call_filter.h"

#include "csi/field.h"
#include "world/job.h"
#include "world/node.h"
#include "world/path.h"
#include "world/select.h"
#include "world/volume.h"

/* A filter as keys of the log's index. No call has two of them. */
typedef struct {
  SimWorld *world;
  const SimCallFilter *filter;
  SimCallKey common; /* What all the keys share. */
  GHashTable *keys;
  gboolean exact; /* Each call that has one passes the filter. Else it must be looked at. */
} Query;

static gboolean is_picked(SimWorld *world, const SimSelector *selector, const SimEvent *event) {
  SimCallInfo call = {
      .request = event->request,
      .node = sim_world_find_node(world, event->node),
      .backing = sim_world_find_backing(world, event->volume),
      .alloc = sim_path_alloc(world, event->request->target_path),
  };
  return sim_selector_picks(world, selector, &call);
}

static gboolean path_matches(SimWorld *world, const SimEvent *event, const char *written,
                             const char *logged) {
  if (written == NULL)
    return TRUE;
  const char *path =
      sim_path_resolve(world, sim_world_find_node(world, event->node), written, NULL);
  return path != NULL && g_strcmp0(sim_path_label(world, path), logged) == 0;
}

static gboolean field_matches(SimWorld *world, const SimEvent *event, const SimPair *field) {
  g_autofree char *value = sim_request_field(event->request, field->key);
  if (!g_str_has_suffix(field->key, "_path"))
    return g_str_equal(value, field->value);

  /* A path may be given as the plugin saw it, or relative to its root like any other. */
  const char *logged = g_str_has_prefix(field->key, "staging") ? event->staging_path : event->path;
  return g_str_equal(sim_path_label(world, value), field->value) ||
         path_matches(world, event, field->value, logged);
}

/* Tests what a key may have left open. */
static gboolean passes(SimWorld *world, const SimCallFilter *filter, const SimEvent *event) {
  SIM_EACH (field, filter->request)
    if (!field_matches(world, event, field))
      return FALSE;
  return is_picked(world, &filter->select, event) &&
         path_matches(world, event, filter->staging_path, event->staging_path) &&
         path_matches(world, event, filter->target_path, event->path);
}

static void add_key(Query *query, SimCallKey key) {
  g_hash_table_add(query->keys, g_memdup2(&key, sizeof key));
}

/* Adds `key` for one backing, unless the filter names a volume with others. */
static void add_on_backing(Query *query, SimCallKey key, const SimBacking *backing) {
  const SimVolume *named = sim_world_volume(query->world, query->filter->select.volume);
  key.fields |= SIM_CALL_BY_VOLUME;
  key.volume = backing->external_id;
  if (named == NULL || sim_volume_is(named, backing))
    add_key(query, key);
}

static void add_on_volume(Query *query, SimCallKey key, const SimVolume *volume) {
  if (volume == NULL)
    return;
  add_on_backing(query, key, volume->declared);
  add_on_backing(query, key, volume->actual);
}

static void add_on_named_volume(Query *query, SimCallKey key) {
  const SimVolume *named = sim_world_volume(query->world, query->filter->select.volume);
  if (named != NULL)
    add_on_volume(query, key, named);
  else
    add_key(query, key);
}

/* The calls for the volume on `node`, which may be NULL, whose targets name no allocation. */
static void add_shared_calls(Query *query, const SimVolume *volume, const SimNode *node) {
  const SimNode *named = sim_world_node(query->world, query->filter->select.node);
  SimCallKey key = query->common;
  key.fields |= SIM_CALL_BY_ALLOC | SIM_CALL_BY_NODE;
  key.node = node != NULL ? node->name : NULL;
  if (named == NULL || named == node)
    add_on_volume(query, key, volume);
}

/* The calls that sim_selector_picks() counts as the allocation's. */
static void add_calls_of(Query *query, const SimAlloc *alloc) {
  SimCallKey key = query->common;
  key.fields |= SIM_CALL_BY_ALLOC;
  key.alloc = alloc->name;
  add_on_named_volume(query, key);
  SIM_EACH (use, alloc->uses) {
    add_shared_calls(query, use->volume, alloc->node);
    add_shared_calls(query, use->volume, NULL);
  }
}

/* Returns FALSE if the job has to be looked for call by call: it has no allocation yet, or has them
 * from a real system, whose calls can be logged before the allocation that they name is known. */
static gboolean add_calls_of_job(Query *query, const SimJobRef *ref) {
  const GPtrArray *places = sim_world_job(query->world, ref->spec)->places;
  const SimAlloc *any = g_queue_peek_head(&query->world->allocs);
  if (places->len == 0 || any == NULL || any->id != any->label)
    return FALSE;

  guint64 first = ref->index.given ? ref->index.value : 0;
  guint64 end = ref->index.given ? MIN(first + 1, places->len) : places->len;
  for (guint64 index = first; index < end; index++)
    for (const SimAlloc *alloc = places->pdata[index]; alloc != NULL; alloc = alloc->previous)
      if (sim_job_ref_covers(ref, alloc))
        add_calls_of(query, alloc);
  return TRUE;
}

/* Returns the path as the log has it, or NULL if there is none or it differs from node to node. */
static const char *key_path(Query *query, const char *written, SimCallField field) {
  if (written == NULL)
    return NULL;
  if (sim_path_depends_on_node(written)) {
    query->exact = FALSE;
    return NULL;
  }
  query->common.fields |= field;
  return sim_path_label(query->world, sim_path_resolve(query->world, NULL, written, NULL));
}

static Query make_query(SimWorld *world, const SimCallFilter *filter) {
  const SimSelector *select = &filter->select;
  Query query = {
      .world = world,
      .filter = filter,
      .common =
          {
              .fields = (select->call != SIM_CALL_NONE ? SIM_CALL_BY_KIND : 0U) |
                        (filter->code.given ? SIM_CALL_BY_CODE : 0U) |
                        (filter->changed != SIM_UNSET ? SIM_CALL_BY_CHANGED : 0U) |
                        (select->node != NULL ? SIM_CALL_BY_NODE : 0U),
              .call = select->call,
              .code = filter->code.given ? (SimCode)filter->code.value : 0,
              .changed = filter->changed == SIM_YES,
              .node = select->node != NULL ? sim_world_node(world, select->node)->name : NULL,
          },
      .keys = g_hash_table_new_full(sim_call_key_hash, sim_call_key_equal, g_free, NULL),
      .exact = filter->request.len == 0,
  };
  query.common.target = key_path(&query, filter->target_path, SIM_CALL_BY_TARGET);
  query.common.staging = key_path(&query, filter->staging_path, SIM_CALL_BY_STAGING);

  if (select->job.spec == NULL || !add_calls_of_job(&query, &select->job)) {
    add_on_named_volume(&query, query.common);
    query.exact &= select->job.spec == NULL;
  }
  return query;
}

static void query_clear(Query *query) {
  g_hash_table_unref(query->keys);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Query, query_clear)

static int compare_turns(gconstpointer a, gconstpointer b) {
  guint64 left = (*(const SimEvent *const *)a)->first_turn;
  guint64 right = (*(const SimEvent *const *)b)->first_turn;
  return (left > right) - (left < right);
}

static GPtrArray *list(const Query *query) {
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  GHashTableIter keys;
  g_hash_table_iter_init(&keys, query->keys);
  for (gpointer key; g_hash_table_iter_next(&keys, &key, NULL);)
    sim_call_index_list(sim_log_calls(&query->world->log), key, query->filter->since, candidates);

  GPtrArray *events = g_ptr_array_new();
  for (guint i = 0; i < candidates->len; i++)
    if (query->exact || passes(query->world, query->filter, candidates->pdata[i]))
      g_ptr_array_add(events, candidates->pdata[i]);
  if (g_hash_table_size(query->keys) > 1)
    g_ptr_array_sort(events, compare_turns);
  return events;
}

GPtrArray *sim_call_filter_list(SimWorld *world, const SimCallFilter *filter) {
  g_auto(Query) query = make_query(world, filter);
  return list(&query);
}

guint64 sim_call_filter_count(SimWorld *world, const SimCallFilter *filter) {
  g_auto(Query) query = make_query(world, filter);
  guint64 count = 0;
  if (query.exact) {
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, query.keys);
    for (gpointer key; g_hash_table_iter_next(&keys, &key, NULL);)
      count += sim_call_index_count(sim_log_calls(&world->log), key, filter->since);
    return count;
  }
  g_autoptr(GPtrArray) events = list(&query);
  for (guint i = 0; i < events->len; i++)
    count += ((const SimEvent *)events->pdata[i])->repeats;
  return count;
}

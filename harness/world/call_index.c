#include "world/call_index.h"

typedef struct {
  const SimEvent *event;
  guint64 sum; /* Of its repeats and those of all before it, once it is among the `n_summed`. */
} Entry;

/* The calls that have one key. */
typedef struct {
  SimCallKey key;
  GArray *entries; /* Of Entry. */
  guint n_summed;
} Bucket;

struct SimCallIndex {
  const GPtrArray *events;
  const guint64 *changed_at;
  GHashTable *buckets;
  /* For each combination of fields, how many of the log's events are in its buckets. */
  guint n_indexed[2 * SIM_CALL_BY_STAGING];
};

static guint mix(guint hash, const char *text) {
  return hash * 31 + (text != NULL ? g_str_hash(text) : 0);
}

guint sim_call_key_hash(gconstpointer key) {
  const SimCallKey *k = key;
  guint hash = k->fields << 16 | (guint)k->call << 8 | (guint)k->code << 1 | (guint)k->changed;
  return mix(mix(mix(mix(mix(hash, k->node), k->volume), k->alloc), k->target), k->staging);
}

gboolean sim_call_key_equal(gconstpointer left, gconstpointer right) {
  const SimCallKey *a = left;
  const SimCallKey *b = right;
  return a->fields == b->fields && a->call == b->call && a->code == b->code &&
         a->changed == b->changed && g_strcmp0(a->node, b->node) == 0 &&
         g_strcmp0(a->volume, b->volume) == 0 && g_strcmp0(a->alloc, b->alloc) == 0 &&
         g_strcmp0(a->target, b->target) == 0 && g_strcmp0(a->staging, b->staging) == 0;
}

static SimCallKey key_of(const SimEvent *event, guint fields) {
  return (SimCallKey){
      .fields = fields,
      .call = fields & SIM_CALL_BY_KIND ? event->call : 0,
      .code = fields & SIM_CALL_BY_CODE ? event->code : 0,
      .changed = fields & SIM_CALL_BY_CHANGED && event->changed,
      .node = fields & SIM_CALL_BY_NODE ? event->node : NULL,
      .volume = fields & SIM_CALL_BY_VOLUME ? event->volume : NULL,
      .alloc = fields & SIM_CALL_BY_ALLOC ? event->alloc : NULL,
      .target = fields & SIM_CALL_BY_TARGET ? event->path : NULL,
      .staging = fields & SIM_CALL_BY_STAGING ? event->staging_path : NULL,
  };
}

static void bucket_free(gpointer data) {
  Bucket *bucket = data;
  g_array_unref(bucket->entries);
  g_free(bucket);
}

SimCallIndex *sim_call_index_new(const GPtrArray *events, const guint64 *changed_at) {
  SimCallIndex *index = g_new0(SimCallIndex, 1);
  index->events = events;
  index->changed_at = changed_at;
  index->buckets = g_hash_table_new_full(sim_call_key_hash, sim_call_key_equal, bucket_free, NULL);
  return index;
}

void sim_call_index_free(SimCallIndex *index) {
  if (index == NULL)
    return;
  g_hash_table_unref(index->buckets);
  g_free(index);
}

static void add(SimCallIndex *index, const SimEvent *event, guint fields) {
  SimCallKey key = key_of(event, fields);
  Bucket *bucket = g_hash_table_lookup(index->buckets, &key);
  if (bucket == NULL) {
    bucket = g_new(Bucket, 1);
    *bucket = (Bucket){key, g_array_new(FALSE, FALSE, sizeof(Entry))};
    g_hash_table_add(index->buckets, bucket);
  }
  Entry entry = {event};
  g_array_append_val(bucket->entries, entry);
}

/* Returns NULL if there is no such call. */
static Bucket *find_bucket(SimCallIndex *index, const SimCallKey *key) {
  const GPtrArray *events = index->events;
  for (guint *n = &index->n_indexed[key->fields]; *n < events->len; (*n)++) {
    const SimEvent *event = events->pdata[*n];
    if (event->kind == SIM_EVENT_CALL)
      add(index, event, key->fields);
  }
  return g_hash_table_lookup(index->buckets, key);
}

static Entry *entry_at(const Bucket *bucket, guint position) {
  return &g_array_index(bucket->entries, Entry, position);
}

static guint first_since(const Bucket *bucket, guint step) {
  guint low = 0;
  for (guint high = bucket->entries->len; low < high;) {
    guint middle = low + (high - low) / 2;
    if (entry_at(bucket, middle)->event->step < step)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static guint64 sum_before(const Bucket *bucket, guint position) {
  return position > 0 ? entry_at(bucket, position - 1)->sum : 0;
}

/* Sums that include an event which may yet repeat are made again next time. */
static void update_sums(Bucket *bucket, guint64 changed_at) {
  for (guint i = bucket->n_summed; i < bucket->entries->len; i++) {
    Entry *entry = entry_at(bucket, i);
    entry->sum = sum_before(bucket, i) + entry->event->repeats;
    if (entry->event->first_turn <= changed_at)
      bucket->n_summed = i + 1;
  }
}

guint64 sim_call_index_count(SimCallIndex *index, const SimCallKey *key, guint since) {
  Bucket *bucket = find_bucket(index, key);
  if (bucket == NULL)
    return 0;
  update_sums(bucket, *index->changed_at);
  return sum_before(bucket, bucket->entries->len) - sum_before(bucket, first_since(bucket, since));
}

void sim_call_index_list(SimCallIndex *index, const SimCallKey *key, guint since,
                         GPtrArray *events) {
  const Bucket *bucket = find_bucket(index, key);
  if (bucket == NULL)
    return;
  for (guint i = first_since(bucket, since); i < bucket->entries->len; i++)
    g_ptr_array_add(events, (gpointer)entry_at(bucket, i)->event);
}

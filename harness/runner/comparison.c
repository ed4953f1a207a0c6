#include "runner/comparison.h"

enum {
  WEIGHT_OF_CALL = 1,
  WEIGHT_OF_STATE = 100,
  WEIGHT_OF_VERDICT = 10000,
};

typedef struct {
  GPtrArray *topics;
  GHashTable *by_title;
  GHashTable *jobs; /* Their names. */
  guint side;       /* The run whose rows are being added. */
} Comparison;

static void free_topic(gpointer data) {
  SimTopic *topic = data;
  g_free(topic->title);
  g_ptr_array_unref(topic->rows[0]);
  g_ptr_array_unref(topic->rows[1]);
  g_free(topic);
}

static GPtrArray *rows_of(Comparison *comparison, const char *title, guint weight) {
  SimTopic *topic = g_hash_table_lookup(comparison->by_title, title);
  if (topic == NULL) {
    topic = g_new(SimTopic, 1);
    *topic =
        (SimTopic){g_strdup(title),
                   {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)},
                   weight};
    g_ptr_array_add(comparison->topics, topic);
    g_hash_table_insert(comparison->by_title, topic->title, topic);
  }
  return topic->rows[comparison->side];
}

/* Turns "<web.1>" into "<web>" and "<web.1@2>" into "<web@2>". A job's name may have dots too. */
static void drop_index(const Comparison *comparison, char *part) {
  char *dot = part[0] == '<' ? strrchr(part, '.') : NULL;
  if (dot == NULL)
    return;
  const char *rest = dot + 1 + strspn(dot + 1, G_CSET_DIGITS);
  g_autofree char *job = g_strndup(part + 1, (gsize)(dot - part) - 1);
  if (rest > dot + 1 && (*rest == '>' || *rest == '@') &&
      g_hash_table_contains(comparison->jobs, job))
    memmove(dot, rest, strlen(rest) + 1);
}

static void append_path(const Comparison *comparison, GString *row, const char *path) {
  if (path == NULL)
    return;
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  for (GStrv part = parts; *part != NULL; part++) {
    drop_index(comparison, *part);
    g_string_append_c(row, part == parts ? '\n' : '/');
    g_string_append(row, *part);
  }
}

static void add_calls(Comparison *comparison, const SimResult *result) {
  SIM_EACH (event, result->events) {
    const SimEvent *call = *event;
    if (call->kind != SIM_EVENT_CALL || !call->changed)
      continue;
    GString *row = g_string_new(sim_name_of(&sim_call_names, call->call));
    if (call->code != SIM_CODE_OK)
      g_string_append_printf(row, " → %s", sim_name_of(&sim_code_names, call->code));
    append_path(comparison, row, call->staging_path);
    append_path(comparison, row, call->path);
    g_autofree char *title =
        g_strconcat("Calls that changed ", call->volume != NULL ? call->volume : "the backend",
                    call->node != NULL ? " on " : NULL, call->node, NULL);
    g_ptr_array_add(rows_of(comparison, title, WEIGHT_OF_CALL), g_string_free(row, FALSE));
  }
}

static void add_placements(Comparison *comparison, const char *title, SimPlacements placements) {
  GPtrArray *rows = rows_of(comparison, title, WEIGHT_OF_STATE);
  SIM_EACH (at, placements) {
    GString *row = g_string_new(at->node);
    g_string_append_printf(row, ": %s", at->volume != NULL ? at->volume : "the node's own disk");
    append_path(comparison, row, at->path);
    g_ptr_array_add(rows, g_string_free(row, FALSE));
  }
  g_ptr_array_sort(rows, sim_compare_strings);
}

static void add_jobs(Comparison *comparison, const SimResult *result) {
  GPtrArray *rows = rows_of(comparison, "Jobs at the end", WEIGHT_OF_STATE);
  SIM_EACH (job, result->jobs)
    g_ptr_array_add(rows, g_strdup_printf("%s: %s", job->key, job->value));
  g_ptr_array_sort(rows, sim_compare_strings);
}

/* Each rule once, and each step that failed. */
static void add_violations(Comparison *comparison, const SimResult *result) {
  GPtrArray *rows = rows_of(comparison, "What broke", WEIGHT_OF_VERDICT);
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
  SIM_EACH (violation, result->violations) {
    g_autofree char *row = violation->rule == SIM_RULE_EXPECT
                               ? g_strdup_printf("step %u", violation->step)
                               : g_strdup(sim_name_of(&sim_rule_names, violation->rule));
    if (g_hash_table_contains(listed, row))
      continue;
    g_hash_table_add(listed, row);
    g_ptr_array_add(rows, g_steal_pointer(&row));
  }
  g_ptr_array_sort(rows, sim_compare_strings);
}

static void add_end(Comparison *comparison, const SimResult *result) {
  add_placements(comparison, "Mounts at the end", result->mounts);
  add_placements(comparison, "Attachments at the end", result->attachments);
  add_jobs(comparison, result);
  add_violations(comparison, result);
  g_ptr_array_add(rows_of(comparison, "Status", WEIGHT_OF_VERDICT),
                  g_strdup(sim_name_of(&sim_status_names, result->status)));
}

GPtrArray *sim_results_compare(const SimScenario *scenario, const SimResult *a,
                               const SimResult *b) {
  g_autoptr(GHashTable) by_title = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) jobs = g_hash_table_new(g_str_hash, g_str_equal);
  SIM_EACH (job, scenario->declarations.jobs)
    g_hash_table_add(jobs, (gpointer)(*job)->name);

  const SimResult *const runs[] = {a, b};
  Comparison comparison = {g_ptr_array_new_with_free_func(free_topic), by_title, jobs};
  for (comparison.side = 0; comparison.side < 2; comparison.side++)
    add_calls(&comparison, runs[comparison.side]);
  for (comparison.side = 0; comparison.side < 2; comparison.side++)
    add_end(&comparison, runs[comparison.side]);
  return comparison.topics;
}

const char *sim_topic_row(const SimTopic *topic, guint side, guint index) {
  return index < topic->rows[side]->len ? topic->rows[side]->pdata[index] : NULL;
}

guint sim_topic_count_rows(const SimTopic *topic) {
  return MAX(topic->rows[0]->len, topic->rows[1]->len);
}

static guint count_common_rows(const SimTopic *topic) {
  guint row = 0;
  while (row < sim_topic_count_rows(topic) &&
         g_strcmp0(sim_topic_row(topic, 0, row), sim_topic_row(topic, 1, row)) == 0)
    row++;
  return row;
}

const SimTopic *sim_topics_first_difference(const GPtrArray *topics, guint *out_row) {
  for (guint i = 0; i < topics->len; i++) {
    *out_row = count_common_rows(topics->pdata[i]);
    if (*out_row < sim_topic_count_rows(topics->pdata[i]))
      return topics->pdata[i];
  }
  return NULL;
}

guint64 sim_results_distance(const SimScenario *scenario, const SimResult *a, const SimResult *b) {
  g_autoptr(GPtrArray) topics = sim_results_compare(scenario, a, b);
  guint64 distance = 0;
  for (guint i = 0; i < topics->len; i++) {
    const SimTopic *topic = topics->pdata[i];
    distance += (guint64)topic->weight * (sim_topic_count_rows(topic) - count_common_rows(topic));
  }
  return distance;
}

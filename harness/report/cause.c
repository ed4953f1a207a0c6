#include "report/cause.h"

#include "report/facts.h"

enum {
  /* How far after a violation the call that made it is looked for. */
  CALL_REACH = 8,
};

static GHashTable *new_table(void) {
  return g_hash_table_new(g_str_hash, g_str_equal);
}

static void add(GHashTable *set, const char *text) {
  if (text != NULL)
    g_hash_table_add(set, (gpointer)text);
}

static gboolean has(GHashTable *set, const char *text) {
  return text != NULL && g_hash_table_contains(set, text);
}

/* Volumes that share an external ID go by that ID, since neither name is the truer. */
static void name_volumes(SimCause *cause) {
  SIM_EACH (spec, cause->record->scenario->declarations.volumes) {
    const char *id = (*spec)->external_id;
    if (id != NULL)
      g_hash_table_insert(cause->refs, (gpointer)id,
                          (gpointer)(has(cause->refs, id) ? id : (*spec)->ref));
  }
}

/* A rule is broken by making a call, but the call is logged only once it completes. */
static guint end_of_violation(const SimResult *result, const SimViolation *violation) {
  guint after = MIN(violation->event + 1, result->events.len);
  for (guint i = after; i < MIN(after + CALL_REACH, result->events.len); i++) {
    const SimEvent *event = result->events.items[i];
    if (event->kind == SIM_EVENT_CALL && event->call == violation->call &&
        event->step == violation->step && g_strcmp0(event->volume, violation->volume) == 0)
      return i + 1;
  }
  return after;
}

static void involve_step(SimCause *cause, guint number) {
  SimSteps steps = cause->record->scenario->steps;
  if (number == 0 || number > steps.len)
    return;
  const SimSelector *select = &steps.items[number - 1].select;
  if (select->volume != NULL)
    add(cause->volumes, select->volume->external_id);
  if (select->job.spec != NULL)
    add(cause->allocs, select->job.spec->name);
}

/* Widens the cause from its jobs to their volumes, from those to any volume that was mounted on one
 * of their staging paths, and from all these to their jobs. */
static void involve_neighbours(SimCause *cause) {
  SimEvent *const *events = cause->record->result->events.items;
  g_autoptr(GHashTable) paths = new_table();
  for (guint i = 0; i < cause->end; i++)
    if (has(cause->allocs, events[i]->alloc))
      add(cause->volumes, events[i]->volume);
  for (guint i = 0; i < cause->end; i++)
    if (has(cause->volumes, events[i]->volume))
      add(paths, events[i]->staging_path);
  for (guint i = 0; i < cause->end; i++)
    if (events[i]->kind == SIM_EVENT_MOUNT && has(paths, events[i]->path))
      add(cause->volumes, events[i]->volume);
  for (guint i = 0; i < cause->end; i++)
    if (has(cause->volumes, events[i]->volume))
      add(cause->allocs, events[i]->alloc);
}

void sim_cause_init(SimCause *cause, const SimRecord *record) {
  const SimResult *result = record->result;
  *cause = (SimCause){
      .record = record,
      .first = result->events.len,
      .end = result->events.len,
      .refs = new_table(),
      .volumes = new_table(),
      .allocs = new_table(),
  };
  name_volumes(cause);

  SimViolations violations = sim_result_cause(result);
  if (violations.len == 0)
    return;
  violations.len = MIN(violations.len, SIM_CAUSE_VIOLATIONS);
  cause->first = MIN(violations.items[0].event, result->events.len);
  cause->end = cause->first;
  SIM_EACH (violation, violations) {
    cause->end = MAX(cause->end, end_of_violation(result, violation));
    add(cause->volumes, violation->volume);
  }
  involve_step(cause, violations.items[0].step);
  involve_neighbours(cause);
}

void sim_cause_clear(SimCause *cause) {
  g_clear_pointer(&cause->refs, g_hash_table_unref);
  g_clear_pointer(&cause->volumes, g_hash_table_unref);
  g_clear_pointer(&cause->allocs, g_hash_table_unref);
}

const char *sim_cause_volume(const SimCause *cause, const char *external_id) {
  if (external_id == NULL)
    return "the node's own disk";
  const char *ref = g_hash_table_lookup(cause->refs, external_id);
  return ref != NULL ? ref : external_id;
}

gboolean sim_cause_involves_volume(const SimCause *cause, const char *external_id) {
  return has(cause->volumes, external_id);
}

gboolean sim_cause_involves_alloc(const SimCause *cause, const char *alloc) {
  return has(cause->allocs, alloc);
}

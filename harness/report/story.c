#include "report/story.h"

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
static void name_volumes(SimStory *story) {
  SIM_EACH (spec, story->record->scenario->cast.volumes) {
    const char *id = (*spec)->external_id;
    if (id != NULL)
      g_hash_table_insert(story->refs, (gpointer)id,
                          (gpointer)(has(story->refs, id) ? id : (*spec)->ref));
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

static void involve_step(SimStory *story, guint number) {
  SimSteps steps = story->record->scenario->steps;
  if (number == 0 || number > steps.len)
    return;
  const SimSelector *select = &steps.items[number - 1].select;
  if (select->volume != NULL)
    add(story->volumes, select->volume->external_id);
  if (select->job.spec != NULL)
    add(story->allocs, select->job.spec->name);
}

/* Widens the story from its jobs to their volumes, from those to any volume that was mounted on one
 * of their staging paths, and from all these to their jobs. */
static void involve_neighbours(SimStory *story) {
  SimEvent *const *events = story->record->result->events.items;
  g_autoptr(GHashTable) paths = new_table();
  for (guint i = 0; i < story->end; i++)
    if (has(story->allocs, events[i]->alloc))
      add(story->volumes, events[i]->volume);
  for (guint i = 0; i < story->end; i++)
    if (has(story->volumes, events[i]->volume))
      add(paths, events[i]->staging_path);
  for (guint i = 0; i < story->end; i++)
    if (events[i]->kind == SIM_EVENT_MOUNT && has(paths, events[i]->path))
      add(story->volumes, events[i]->volume);
  for (guint i = 0; i < story->end; i++)
    if (has(story->volumes, events[i]->volume))
      add(story->allocs, events[i]->alloc);
}

void sim_story_init(SimStory *story, const SimRecord *record) {
  const SimResult *result = record->result;
  *story = (SimStory){
      .record = record,
      .first = result->events.len,
      .end = result->events.len,
      .refs = new_table(),
      .volumes = new_table(),
      .allocs = new_table(),
  };
  name_volumes(story);

  SimViolations cause = sim_result_cause(result);
  if (cause.len == 0)
    return;
  cause.len = MIN(cause.len, SIM_STORY_VIOLATIONS);
  story->first = MIN(cause.items[0].event, result->events.len);
  story->end = story->first;
  SIM_EACH (violation, cause) {
    story->end = MAX(story->end, end_of_violation(result, violation));
    add(story->volumes, violation->volume);
  }
  involve_step(story, cause.items[0].step);
  involve_neighbours(story);
}

void sim_story_clear(SimStory *story) {
  g_clear_pointer(&story->refs, g_hash_table_unref);
  g_clear_pointer(&story->volumes, g_hash_table_unref);
  g_clear_pointer(&story->allocs, g_hash_table_unref);
}

const char *sim_story_volume(const SimStory *story, const char *external_id) {
  if (external_id == NULL)
    return "the node's own disk";
  const char *ref = g_hash_table_lookup(story->refs, external_id);
  return ref != NULL ? ref : external_id;
}

gboolean sim_story_involves_volume(const SimStory *story, const char *external_id) {
  return has(story->volumes, external_id);
}

gboolean sim_story_involves_alloc(const SimStory *story, const char *alloc) {
  return has(story->allocs, alloc);
}

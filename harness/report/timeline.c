/* The timeline of a diagnosis: which events to show, and how each reads. */
#include "report/facts.h"
#include "report/story.h"

enum {
  MOST_ROWS = 48,  /* A longer timeline is trimmed to this, */
  RECENT_ROWS = 8, /* of which the last before the cause may be about anything. */
  MOUNT_REACH = 4, /* How far after a mount the call that made it is looked for. */
  WIDEST_NODE = 16,
  STEP_COLUMN = 4,
  NODE_COLUMN = 14,
};

typedef enum {
  ROW_NEEDLESS, /* Other rows say it all. */
  ROW_TRIMMED,
  ROW_SHOWN,
} Row;

typedef struct {
  const SimStory *story;
  SimEvent *const *events;
  guint len;
  guint8 *rows; /* The Row of each event. */
  guint text_column;
} Timeline;

/* Whether a call that follows names this very volume and path. A mount that shows another volume
 * than its call named is the heart of a collision, and keeps its row. */
static gboolean call_explains(const Timeline *timeline, guint index) {
  const SimEvent *mount = timeline->events[index];
  for (guint i = index + 1; i < MIN(index + 1 + MOUNT_REACH, timeline->len); i++) {
    const SimEvent *call = timeline->events[i];
    if (call->kind == SIM_EVENT_CALL && call->changed && call->code == SIM_CODE_OK &&
        g_strcmp0(call->node, mount->node) == 0 &&
        g_strcmp0(sim_event_call_path(call), mount->path) == 0)
      return g_strcmp0(call->volume, mount->volume) == 0;
  }
  return FALSE;
}

static gboolean is_needless(const Timeline *timeline, guint index) {
  const SimEvent *event = timeline->events[index];
  if (event->kind == SIM_EVENT_MOUNT || event->kind == SIM_EVENT_UNMOUNT)
    return call_explains(timeline, index);
  return event->kind == SIM_EVENT_CALL && event->call == SIM_CALL_PROBE &&
         event->code == SIM_CODE_OK;
}

static gboolean bears_on_cause(const SimStory *story, const SimEvent *event) {
  if (event->volume != NULL && g_hash_table_size(story->volumes) > 0)
    return sim_story_involves_volume(story, event->volume);
  if (event->alloc != NULL && g_hash_table_size(story->allocs) > 0)
    return sim_story_involves_alloc(story, event->alloc);
  return event->kind != SIM_EVENT_STEP;
}

/* Works outward from the first violation, so that what is furthest from it goes first. */
static void trim(Timeline *timeline) {
  const SimStory *story = timeline->story;
  guint kept = 0;
  for (guint i = story->first; i < timeline->len; i++) {
    const SimEvent *event = timeline->events[i];
    if (timeline->rows[i] == ROW_NEEDLESS || event->kind == SIM_EVENT_VIOLATION)
      continue;
    if (kept < MOST_ROWS / 4 && bears_on_cause(story, event))
      kept++;
    else
      timeline->rows[i] = ROW_TRIMMED;
  }
  guint recent = 0;
  for (guint i = story->first; i-- > 0;) {
    if (timeline->rows[i] == ROW_NEEDLESS)
      continue;
    if (recent++ < RECENT_ROWS || (kept < MOST_ROWS && bears_on_cause(story, timeline->events[i])))
      kept++;
    else
      timeline->rows[i] = ROW_TRIMMED;
  }
}

static void choose_rows(Timeline *timeline, gboolean whole) {
  guint shown = 0;
  for (guint i = 0; i < timeline->len; i++) {
    timeline->rows[i] = is_needless(timeline, i) ? ROW_NEEDLESS : ROW_SHOWN;
    shown += timeline->rows[i] == ROW_SHOWN;
  }
  if (!whole && shown > MOST_ROWS)
    trim(timeline);

  guint widest = 0;
  for (guint i = 0; i < timeline->len; i++)
    if (timeline->rows[i] == ROW_SHOWN)
      widest = MAX(widest, sim_pen_measure(timeline->events[i]->node));
  timeline->text_column = NODE_COLUMN + (widest > 0 ? MIN(widest, WIDEST_NODE) + 2 : 0);
}

static void write_volume(const SimStory *story, SimPen *pen, const char *volume) {
  if (volume != NULL)
    sim_pen_phrase(pen, SIM_INK_VOLUME, "%s", sim_story_volume(story, volume));
}

static void write_path(SimPen *pen, const char *word, const char *path) {
  if (path != NULL)
    sim_pen_phrase(pen, SIM_INK_FAINT, "%s %s", word, path);
}

static void write_call(const SimStory *story, SimPen *pen, const SimEvent *event) {
  sim_pen_phrase(pen, SIM_INK_PLAIN, "%s", sim_name_of(&sim_call_names, event->call));
  write_volume(story, pen, event->volume);
  if (event->path != NULL)
    write_path(pen, "from", event->staging_path);
  write_path(pen, "at", sim_event_call_path(event));
  if (event->code != SIM_CODE_OK) {
    sim_pen_phrase(pen, SIM_INK_WARNING, "→ %s%s", sim_name_of(&sim_code_names, event->code),
                   event->text != NULL ? ":" : "");
    sim_pen_words(pen, SIM_INK_WARNING, event->text);
  } else if (!event->changed &&
             (event->call == SIM_CALL_CONTROLLER_PUBLISH ||
              event->call == SIM_CALL_CONTROLLER_UNPUBLISH ||
              (event->call >= SIM_CALL_NODE_STAGE && event->call <= SIM_CALL_NODE_UNPUBLISH))) {
    sim_pen_phrase(pen, SIM_INK_PLAIN, "(no change)");
  }
}

static void write_mount(const SimStory *story, SimPen *pen, const SimEvent *event) {
  gboolean mounted = event->kind == SIM_EVENT_MOUNT;
  sim_pen_phrase(pen, SIM_INK_PLAIN, mounted ? "mounted" : "unmounted");
  sim_pen_phrase(pen, SIM_INK_VOLUME, "%s", sim_story_volume(story, event->volume));
  write_path(pen, mounted ? "at" : "from", event->path);
}

static void write_violation(const SimStory *story, SimPen *pen, guint index) {
  const SimEvent *event = story->record->result->events.items[index];
  sim_pen_phrase(pen, SIM_INK_BAD, "✗ %s", event->text);
  write_volume(story, pen, event->volume);
  if (index == story->first)
    sim_pen_phrase(pen, SIM_INK_BAD, " ◀ the cause");
}

static void write_event(const SimStory *story, SimPen *pen, guint index) {
  const SimEvent *event = story->record->result->events.items[index];
  const char *alloc = event->alloc != NULL ? event->alloc : "?";
  switch (event->kind) {
  case SIM_EVENT_CALL:
    write_call(story, pen, event);
    break;
  case SIM_EVENT_MOUNT:
  case SIM_EVENT_UNMOUNT:
    write_mount(story, pen, event);
    break;
  case SIM_EVENT_CLAIM:
    sim_pen_phrase(pen, SIM_INK_PLAIN, "claim of %s on", alloc);
    write_volume(story, pen, event->volume);
    sim_pen_put(pen, SIM_INK_PLAIN, ":");
    sim_pen_words(pen, SIM_INK_PLAIN, event->text);
    break;
  case SIM_EVENT_TASK:
    sim_pen_phrase(pen, SIM_INK_PLAIN, "job %s:", alloc);
    sim_pen_words(pen, SIM_INK_PLAIN, event->text);
    break;
  case SIM_EVENT_FAULT:
    sim_pen_phrase(pen, SIM_INK_WARNING, event->volume != NULL ? "fault on" : "fault");
    write_volume(story, pen, event->volume);
    sim_pen_put(pen, SIM_INK_WARNING, ":");
    sim_pen_words(pen, SIM_INK_WARNING, event->text);
    break;
  case SIM_EVENT_VIOLATION:
    write_violation(story, pen, index);
    break;
  default:
    if (event->volume != NULL &&
        (event->node == NULL || story->record->scenario->cast.volumes.len > 1))
      sim_pen_phrase(pen, SIM_INK_VOLUME, "%s:", sim_story_volume(story, event->volume));
    sim_pen_words(pen, SIM_INK_PLAIN, event->text);
  }
  if (event->repeats > 1)
    sim_pen_phrase(pen, SIM_INK_BOLD, "×%" G_GUINT64_FORMAT, event->repeats);
}

static void write_row(const Timeline *timeline, SimPen *pen, guint index) {
  const SimEvent *event = timeline->events[index];
  sim_pen_tab(pen, 2);
  sim_pen_put(pen, SIM_INK_FAINT, "%5" G_GINT64_FORMAT ".%03ds", event->time / SIM_SECOND,
              (int)(event->time % SIM_SECOND / SIM_MILLISECOND));
  if (event->node != NULL) {
    sim_pen_tab(pen, NODE_COLUMN);
    sim_pen_put(pen, SIM_INK_PLAIN, "%s", event->node);
  }
  sim_pen_tab(pen, timeline->text_column);
  pen->hang += 2;
  write_event(timeline->story, pen, index);
  sim_pen_end_line(pen);
}

static void write_step(const Timeline *timeline, SimPen *pen, guint step) {
  sim_pen_tab(pen, STEP_COLUMN);
  sim_pen_put(pen, SIM_INK_BOLD, "step %u", step);
  sim_pen_tab(pen, NODE_COLUMN);
  sim_pen_words(pen, SIM_INK_BOLD, sim_record_step_text(timeline->story->record, step));
  sim_pen_end_line(pen);
}

static void write_gap(const Timeline *timeline, SimPen *pen, guint *trimmed) {
  if (*trimmed == 0)
    return;
  sim_pen_tab(pen, timeline->text_column);
  sim_pen_put(pen, SIM_INK_FAINT, "… %u other event%s", *trimmed, *trimmed == 1 ? "" : "s");
  sim_pen_end_line(pen);
  *trimmed = 0;
}

void sim_story_write_timeline(const SimStory *story, SimPen *pen, gboolean whole) {
  const SimResult *result = story->record->result;
  guint len = whole ? result->events.len : story->end;
  if (len == 0)
    return;
  g_autofree guint8 *rows = g_new(guint8, len);
  Timeline timeline = {.story = story, .events = result->events.items, .len = len, .rows = rows};
  choose_rows(&timeline, whole);

  sim_pen_heading(pen, "Timeline");
  guint trimmed = 0;
  guint step = G_MAXUINT;
  for (guint i = 0; i < len; i++) {
    const SimEvent *event = timeline.events[i];
    trimmed += rows[i] == ROW_TRIMMED && event->kind != SIM_EVENT_STEP;
    if (rows[i] != ROW_SHOWN)
      continue;
    write_gap(&timeline, pen, &trimmed);
    if (event->step != step)
      write_step(&timeline, pen, event->step);
    step = event->step;
    if (event->kind != SIM_EVENT_STEP)
      write_row(&timeline, pen, i);
  }
  write_gap(&timeline, pen, &trimmed);
}

/* The timeline of a diagnosis: which events to show, and how each reads. */
#include "report/cause.h"
#include "report/facts.h"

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
  const SimCause *cause;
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

static gboolean bears_on_cause(const SimCause *cause, const SimEvent *event) {
  if (event->volume != NULL && g_hash_table_size(cause->volumes) > 0)
    return sim_cause_involves_volume(cause, event->volume);
  if (event->alloc != NULL && g_hash_table_size(cause->allocs) > 0)
    return sim_cause_involves_alloc(cause, event->alloc);
  return event->kind != SIM_EVENT_STEP;
}

/* Works outward from the first violation, so that what is furthest from it goes first. */
static void trim(Timeline *timeline) {
  const SimCause *cause = timeline->cause;
  guint kept = 0;
  for (guint i = cause->first; i < timeline->len; i++) {
    const SimEvent *event = timeline->events[i];
    if (timeline->rows[i] == ROW_NEEDLESS || event->kind == SIM_EVENT_VIOLATION)
      continue;
    if (kept < MOST_ROWS / 4 && bears_on_cause(cause, event))
      kept++;
    else
      timeline->rows[i] = ROW_TRIMMED;
  }
  guint recent = 0;
  for (guint i = cause->first; i-- > 0;) {
    if (timeline->rows[i] == ROW_NEEDLESS)
      continue;
    if (recent++ < RECENT_ROWS || (kept < MOST_ROWS && bears_on_cause(cause, timeline->events[i])))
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
      widest = MAX(widest, sim_terminal_measure(timeline->events[i]->node));
  timeline->text_column = NODE_COLUMN + (widest > 0 ? MIN(widest, WIDEST_NODE) + 2 : 0);
}

static void write_volume(const SimCause *cause, SimTerminalWriter *writer, const char *volume) {
  if (volume != NULL)
    sim_terminal_phrase(writer, SIM_STYLE_VOLUME, "%s", sim_cause_volume(cause, volume));
}

static void write_path(SimTerminalWriter *writer, const char *word, const char *path) {
  if (path != NULL)
    sim_terminal_phrase(writer, SIM_STYLE_FAINT, "%s %s", word, path);
}

static void write_call(const SimCause *cause, SimTerminalWriter *writer, const SimEvent *event) {
  sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "%s", sim_name_of(&sim_call_names, event->call));
  write_volume(cause, writer, event->volume);
  if (event->path != NULL)
    write_path(writer, "from", event->staging_path);
  write_path(writer, "at", sim_event_call_path(event));
  if (event->code != SIM_CODE_OK) {
    sim_terminal_phrase(writer, SIM_STYLE_WARNING, "→ %s%s",
                        sim_name_of(&sim_code_names, event->code), event->text != NULL ? ":" : "");
    sim_terminal_words(writer, SIM_STYLE_WARNING, event->text);
  } else if (!event->changed &&
             (event->call == SIM_CALL_CONTROLLER_PUBLISH ||
              event->call == SIM_CALL_CONTROLLER_UNPUBLISH ||
              (event->call >= SIM_CALL_NODE_STAGE && event->call <= SIM_CALL_NODE_UNPUBLISH))) {
    sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "(no change)");
  }
}

static void write_mount(const SimCause *cause, SimTerminalWriter *writer, const SimEvent *event) {
  gboolean mounted = event->kind == SIM_EVENT_MOUNT;
  sim_terminal_phrase(writer, SIM_STYLE_PLAIN, mounted ? "mounted" : "unmounted");
  sim_terminal_phrase(writer, SIM_STYLE_VOLUME, "%s", sim_cause_volume(cause, event->volume));
  write_path(writer, mounted ? "at" : "from", event->path);
}

static void write_violation(const SimCause *cause, SimTerminalWriter *writer, guint index) {
  const SimEvent *event = cause->record->result->events.items[index];
  sim_terminal_phrase(writer, SIM_STYLE_BAD, "✗ %s", event->text);
  write_volume(cause, writer, event->volume);
  if (index == cause->first)
    sim_terminal_phrase(writer, SIM_STYLE_BAD, " ◀ the cause");
}

static void write_event(const SimCause *cause, SimTerminalWriter *writer, guint index) {
  const SimEvent *event = cause->record->result->events.items[index];
  const char *alloc = event->alloc != NULL ? event->alloc : "?";
  switch (event->kind) {
  case SIM_EVENT_CALL:
    write_call(cause, writer, event);
    break;
  case SIM_EVENT_MOUNT:
  case SIM_EVENT_UNMOUNT:
    write_mount(cause, writer, event);
    break;
  case SIM_EVENT_CLAIM:
    sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "claim of %s on", alloc);
    write_volume(cause, writer, event->volume);
    sim_terminal_put(writer, SIM_STYLE_PLAIN, ":");
    sim_terminal_words(writer, SIM_STYLE_PLAIN, event->text);
    break;
  case SIM_EVENT_TASK:
    sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "job %s:", alloc);
    sim_terminal_words(writer, SIM_STYLE_PLAIN, event->text);
    break;
  case SIM_EVENT_FAULT:
    sim_terminal_phrase(writer, SIM_STYLE_WARNING, event->volume != NULL ? "fault on" : "fault");
    write_volume(cause, writer, event->volume);
    sim_terminal_put(writer, SIM_STYLE_WARNING, ":");
    sim_terminal_words(writer, SIM_STYLE_WARNING, event->text);
    break;
  case SIM_EVENT_VIOLATION:
    write_violation(cause, writer, index);
    break;
  default:
    if (event->volume != NULL &&
        (event->node == NULL || cause->record->scenario->declarations.volumes.len > 1))
      sim_terminal_phrase(writer, SIM_STYLE_VOLUME, "%s:", sim_cause_volume(cause, event->volume));
    sim_terminal_words(writer, SIM_STYLE_PLAIN, event->text);
  }
  if (event->repeats > 1)
    sim_terminal_phrase(writer, SIM_STYLE_BOLD, "×%" G_GUINT64_FORMAT, event->repeats);
}

static void write_row(const Timeline *timeline, SimTerminalWriter *writer, guint index) {
  const SimEvent *event = timeline->events[index];
  sim_terminal_tab(writer, 2);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "%5" G_GINT64_FORMAT ".%03ds", event->time / SIM_SECOND,
                   (int)(event->time % SIM_SECOND / SIM_MILLISECOND));
  if (event->node != NULL) {
    sim_terminal_tab(writer, NODE_COLUMN);
    sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s", event->node);
  }
  sim_terminal_tab(writer, timeline->text_column);
  writer->hang += 2;
  write_event(timeline->cause, writer, index);
  sim_terminal_end_line(writer);
}

static void write_step(const Timeline *timeline, SimTerminalWriter *writer, guint step) {
  sim_terminal_tab(writer, STEP_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "step %u", step);
  sim_terminal_tab(writer, NODE_COLUMN);
  sim_terminal_words(writer, SIM_STYLE_BOLD, sim_record_step_text(timeline->cause->record, step));
  sim_terminal_end_line(writer);
}

static void write_gap(const Timeline *timeline, SimTerminalWriter *writer, guint *trimmed) {
  if (*trimmed == 0)
    return;
  sim_terminal_tab(writer, timeline->text_column);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "… %u other event%s", *trimmed,
                   *trimmed == 1 ? "" : "s");
  sim_terminal_end_line(writer);
  *trimmed = 0;
}

void sim_cause_write_timeline(const SimCause *cause, SimTerminalWriter *writer, gboolean whole) {
  const SimResult *result = cause->record->result;
  guint len = whole ? result->events.len : cause->end;
  if (len == 0)
    return;
  g_autofree guint8 *rows = g_new(guint8, len);
  Timeline timeline = {.cause = cause, .events = result->events.items, .len = len, .rows = rows};
  choose_rows(&timeline, whole);

  sim_terminal_heading(writer, "Timeline");
  guint trimmed = 0;
  guint step = G_MAXUINT;
  for (guint i = 0; i < len; i++) {
    const SimEvent *event = timeline.events[i];
    trimmed += rows[i] == ROW_TRIMMED && event->kind != SIM_EVENT_STEP;
    if (rows[i] != ROW_SHOWN)
      continue;
    write_gap(&timeline, writer, &trimmed);
    if (event->step != step)
      write_step(&timeline, writer, event->step);
    step = event->step;
    if (event->kind != SIM_EVENT_STEP)
      write_row(&timeline, writer, i);
  }
  write_gap(&timeline, writer, &trimmed);
}

#include "world/log.h"

#include "base/error.h"

enum {
  /* Far more than the largest scenario needs; a system that churns for ever ends here. */
  MAX_EVENTS = 5 * 1000 * 1000,
};

static guint event_hash(gconstpointer data) {
  const SimEvent *event = data;
  return g_direct_hash(event->request) ^ g_direct_hash(event->text) * 31 ^
         g_direct_hash(event->alloc) * 127 ^ g_direct_hash(event->volume) * 8191;
}

static gboolean event_equal(gconstpointer left, gconstpointer right) {
  const SimEvent *a = left;
  const SimEvent *b = right;
  return a->kind == b->kind && a->request == b->request && a->code == b->code &&
         a->text == b->text && a->node == b->node && a->volume == b->volume && a->alloc == b->alloc;
}

void sim_log_init(SimLog *log, SimSched *sched, SimArena *arena) {
  *log = (SimLog){
      .sched = sched,
      .arena = arena,
      .events = g_ptr_array_sized_new(64),
      .loop = g_hash_table_new(event_hash, event_equal),
  };
}

void sim_log_clear(SimLog *log) {
  g_clear_pointer(&log->events, g_ptr_array_unref);
  g_clear_pointer(&log->loop, g_hash_table_unref);
  g_clear_pointer(&log->calls, sim_call_index_free);
}

static SimEvent *append(SimLog *log, const SimEvent *template) {
  SimEvent *event = sim_arena_copy(log->arena, template, sizeof *template);
  event->step = log->step;
  event->time = log->last_news = sim_now(log->sched);
  event->repeats = 1;
  event->first_turn = event->last_turn = ++log->turns;
  g_ptr_array_add(log->events, event);

  if (log->events->len == MAX_EVENTS)
    sim_sched_abort(log->sched, g_error_new(SIM_ERROR, SIM_ERROR_FAILED,
                                            "the run passed the limit of %d events", MAX_EVENTS));
  return event;
}

guint sim_log_change(SimLog *log, const SimEvent *event) {
  if (g_hash_table_size(log->loop) > 0)
    g_hash_table_remove_all(log->loop);
  log->changes++;
  log->changed_at = log->turns + 1;
  return sim_log_remark(log, event);
}

guint sim_log_remark(SimLog *log, const SimEvent *event) {
  append(log, event);
  return log->events->len - 1;
}

void sim_log_repeatable(SimLog *log, const SimEvent *event) {
  SimEvent *earlier = g_hash_table_lookup(log->loop, event);
  if (earlier == NULL) {
    g_hash_table_add(log->loop, append(log, event));
    return;
  }
  earlier->repeats++;
  earlier->last_turn = ++log->turns;
}

SimCallIndex *sim_log_calls(SimLog *log) {
  if (log->calls == NULL)
    log->calls = sim_call_index_new(log->events, &log->changed_at);
  return log->calls;
}

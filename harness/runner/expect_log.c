/* Expectations about what has happened so far: calls, their order, and a model's counters. */
#include "runner/call_filter.h"
#include "runner/expect.h"

static guint64 count_calls(SimWorld *world, const SimCallFilter *filter) {
  guint64 count = sim_call_filter_count(world, filter);
  return count - MIN(count, filter->skip);
}

/* Returns NULL if `count` is within the step's bounds, and otherwise those in words. */
static char *missed_bound(const SimExpect *expect, guint64 count) {
  gboolean bounded = expect->count.given || expect->min.given || expect->max.given;
  guint64 min = bounded ? expect->min.value : 1;
  if (expect->count.given && count != expect->count.value)
    return g_strdup_printf("%" G_GUINT64_FORMAT, expect->count.value);
  if (count < min)
    return g_strdup_printf("at least %" G_GUINT64_FORMAT, min);
  if (expect->max.given && count > expect->max.value)
    return g_strdup_printf("at most %" G_GUINT64_FORMAT, expect->max.value);
  return NULL;
}

static const char *call_name(const SimCallFilter *filter) {
  const char *name = sim_name_of(&sim_call_names, filter->select.call);
  return name != NULL ? name : "any kind";
}

char *sim_expect_call(SimRunner *runner, const SimStep *step) {
  const SimCallFilter *filter = &step->expect->call;
  guint64 count = count_calls(runner->world, filter);
  g_autofree char *bound = missed_bound(step->expect, count);
  if (bound == NULL)
    return NULL;

  guint64 of_that_kind =
      count_calls(runner->world, &(SimCallFilter){.select.call = filter->select.call});
  g_autofree char *others =
      of_that_kind > count
          ? g_strdup_printf(", and %" G_GUINT64_FORMAT " that did not match", of_that_kind - count)
          : g_strdup("");
  return g_strdup_printf("matching calls of %s should number %s, but there were %" G_GUINT64_FORMAT
                         "%s",
                         call_name(filter), bound, count, others);
}

/* The earliest turn after `after` at which a matching call can be placed, or 0. Of a folded loop
 * only the first and last turns are known, and it went round all the time between them. */
static guint64 next_turn(SimWorld *world, const SimCallFilter *filter, guint64 after) {
  guint64 earliest = 0;
  guint64 to_skip = filter->skip;
  g_autoptr(GPtrArray) events = sim_call_filter_list(world, filter);
  for (guint i = 0; i < events->len; i++) {
    const SimEvent *event = events->pdata[i];
    guint64 skipped = MIN(to_skip, event->repeats);
    to_skip -= skipped;
    if (skipped == event->repeats || event->last_turn <= after)
      continue;

    guint64 turn = event->first_turn + skipped;
    if (turn <= after)
      turn = event->repeats == 2 ? event->last_turn : after + 1;
    earliest = earliest == 0 ? turn : MIN(earliest, turn);
  }
  return earliest;
}

char *sim_expect_order(SimRunner *runner, const SimStep *step) {
  guint64 turn = 0;
  for (guint i = 0; i < step->expect->order.len; i++) {
    const SimCallFilter *filter = &step->expect->order.items[i];
    turn = next_turn(runner->world, filter, turn);
    if (turn == 0 && i == 0)
      return g_strdup_printf("the order breaks at entry 1: no matching %s came", call_name(filter));
    if (turn == 0)
      return g_strdup_printf("the order breaks at entry %u: no matching %s came after %s", i + 1,
                             call_name(filter), call_name(filter - 1));
  }
  return NULL;
}

char *sim_expect_metric(SimRunner *runner, const SimStep *step) {
  guint64 count = sim_world_metric(runner->world, step->expect->metric);
  g_autofree char *bound = missed_bound(step->expect, count);
  return bound == NULL ? NULL
                       : g_strdup_printf("%s should be %s, but is %" G_GUINT64_FORMAT,
                                         step->expect->metric, bound, count);
}

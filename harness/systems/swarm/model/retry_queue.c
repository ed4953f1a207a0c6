#include "systems/swarm/model/retry_queue.h"

#include "systems/swarm/switches.h"

#define NANOSECONDS_PER_UNIT 1000
#define BASE_WAIT (100 * SIM_MILLISECOND)
#define MAX_WAIT (10 * SIM_MINUTE)
#define ATTEMPT_TIMEOUT (15 * SIM_SECOND)

/* Without a cost of its own, a retry that waits for nothing and makes no call would stop time. */
#define RETRY_WORK SIM_MILLISECOND

typedef struct {
  SwarmRetryQueue *queue;
  SwarmVolume *volume;
  guint number;
  SimTime wake_at; /* While it backs off; else SIM_FOREVER. */
  gboolean due;
  gboolean overflowed;
  GList link;
} Entry;

struct SwarmRetryQueue {
  SimWorld *world;
  const SimNode *node;
  SimSwitches switches;
  SwarmAttemptFunc func;
  gpointer data;

  SimScope *scope;
  GHashTable *entries; /* SwarmVolume to Entry. */
  GQueue due;
  gboolean working;
};

SimDuration swarm_backoff(guint number, SimSwitches switches) {
  if (number == 0)
    return 0;
  if (sim_switch_is_on(switches, SWARM_BOUNDED_BACKOFF))
    return MIN(BASE_WAIT << MIN(number, 16U), MAX_WAIT);

  /* SwarmKit doubles a signed 64-bit count of nanoseconds before it applies the limit. Bits run
   * into the sign and then off the end, and a timer of no positive length fires at once. */
  guint64 bits = number < 64 ? (guint64)(BASE_WAIT * NANOSECONDS_PER_UNIT) << number : 0;
  return bits > G_MAXINT64 ? 0 : MIN((SimDuration)bits / NANOSECONDS_PER_UNIT, MAX_WAIT);
}

SwarmRetryQueue *swarm_retry_queue_new(SimWorld *world, const SimNode *node, SimSwitches switches,
                                       SwarmAttemptFunc func, gpointer data) {
  SwarmRetryQueue *queue = g_new(SwarmRetryQueue, 1);
  *queue = (SwarmRetryQueue){
      .world = world,
      .node = node,
      .switches = switches,
      .func = func,
      .data = data,
      .scope = sim_scope_new(world->sched),
      .entries = g_hash_table_new_full(NULL, NULL, NULL, g_free),
  };
  return queue;
}

void swarm_retry_queue_free(SwarmRetryQueue *queue) {
  if (queue == NULL)
    return;
  sim_scope_free(queue->scope);
  g_hash_table_unref(queue->entries);
  g_free(queue);
}

static void work(gpointer data);

static void make_due(Entry *entry) {
  SwarmRetryQueue *queue = entry->queue;
  entry->wake_at = SIM_FOREVER;
  entry->due = TRUE;
  g_queue_push_tail_link(&queue->due, &entry->link);
  if (!queue->working) {
    queue->working = TRUE;
    sim_spawn(queue->scope, work, queue, NULL);
  }
}

/* A timer that was overtaken is left to fire, and finds that it is not the time. */
static void wake(gpointer data) {
  Entry *entry = data;
  if (entry->wake_at <= sim_now(entry->queue->world->sched))
    make_due(entry);
}

static void schedule(Entry *entry, guint number) {
  SwarmRetryQueue *queue = entry->queue;
  if (entry->due)
    g_queue_unlink(&queue->due, &entry->link);
  entry->due = FALSE;
  entry->number = number;

  SimDuration wait = swarm_backoff(number, queue->switches);
  if (wait > 0) {
    entry->wake_at = sim_now(queue->world->sched) + wait;
    sim_spawn_after(queue->scope, wait, wake, entry, NULL);
    return;
  }
  if (number > 0 && !entry->overflowed) {
    entry->overflowed = TRUE;
    sim_world_note(queue->world, queue->node, entry->volume->sim,
                   "the back-off has overflowed, so attempt %u does not wait", number);
  }
  make_due(entry);
}

static void work(gpointer data) {
  SwarmRetryQueue *queue = data;
  SimSched *sched = queue->world->sched;
  while (!g_queue_is_empty(&queue->due)) {
    Entry *entry = g_queue_pop_head_link(&queue->due)->data;
    entry->due = FALSE;
    SwarmAttempt attempt = {entry->volume, entry->number, SIM_FOREVER};
    if (attempt.number > 0 && !sim_work(sched, RETRY_WORK))
      return;
    if (swarm_has(queue, SWARM_CALL_DEADLINE))
      attempt.deadline = sim_now(sched) + ATTEMPT_TIMEOUT;

    SwarmOutcome outcome = queue->func(queue->data, &attempt);
    if (sim_cancelled(sched))
      return;
    if (outcome == SWARM_ATTEMPT_DONE)
      continue;
    sim_world_count(queue->world, queue->node != NULL ? "agent_retries" : "manager_retries", 1);
    schedule(entry, outcome == SWARM_ATTEMPT_FAILED ? attempt.number + 1 : 0);
  }
  queue->working = FALSE;
}

void swarm_retry_queue_add(SwarmRetryQueue *queue, SwarmVolume *volume) {
  Entry *entry = g_hash_table_lookup(queue->entries, volume);
  if (entry == NULL) {
    entry = g_new(Entry, 1);
    *entry = (Entry){.queue = queue, .volume = volume, .link.data = entry};
    g_hash_table_insert(queue->entries, volume, entry);
  }
  schedule(entry, 0);
}

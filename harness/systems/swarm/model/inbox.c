#include "systems/swarm/model/inbox.h"

struct SwarmInbox {
  SimSched *sched;
  SimDuration delay;
  SwarmInboxFunc func;
  gpointer data;

  SimScope *scope;
  GPtrArray *records; /* NULL unless a delivery is on its way. */
  GHashTable *posted; /* The same, as a set. */
};

SwarmInbox *swarm_inbox_new(SimSched *sched, SimDuration delay, SwarmInboxFunc func,
                            gpointer data) {
  SwarmInbox *inbox = g_new(SwarmInbox, 1);
  *inbox = (SwarmInbox){
      .sched = sched,
      .delay = delay,
      .func = func,
      .data = data,
      .scope = sim_scope_new(sched),
      .posted = g_hash_table_new(NULL, NULL),
  };
  return inbox;
}

void swarm_inbox_free(SwarmInbox *inbox) {
  if (inbox == NULL)
    return;
  sim_scope_free(inbox->scope);
  g_clear_pointer(&inbox->records, g_ptr_array_unref);
  g_hash_table_unref(inbox->posted);
  g_free(inbox);
}

static void deliver(gpointer data) {
  SwarmInbox *inbox = data;
  if (!sim_work(inbox->sched, inbox->delay))
    return;
  g_autoptr(GPtrArray) records = g_steal_pointer(&inbox->records);
  g_hash_table_remove_all(inbox->posted);
  inbox->func(inbox->data, records);
}

void swarm_inbox_post(SwarmInbox *inbox, gpointer record) {
  if (inbox->records == NULL) {
    inbox->records = g_ptr_array_new();
    sim_spawn(inbox->scope, deliver, inbox, NULL);
  }
  if (record != NULL && g_hash_table_add(inbox->posted, record))
    g_ptr_array_add(inbox->records, record);
}

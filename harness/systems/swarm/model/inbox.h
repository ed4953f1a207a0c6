/* Records that wait for a part of Swarm to get round to them, as events in a watch or messages on a
 * stream do. The wait counts as work under way, and an empty inbox has no fiber. */
#pragma once

#include "fiber/sched.h"

typedef struct SwarmInbox SwarmInbox;

/* Given each record once, in order of arrival. It must not wait, but it may post. */
typedef void (*SwarmInboxFunc)(gpointer data, GPtrArray *records);

SwarmInbox *swarm_inbox_new(SimSched *sched, SimDuration delay, SwarmInboxFunc func, gpointer data);

/* What has not been handled yet is lost. */
void swarm_inbox_free(SwarmInbox *inbox);

/* Has `func` called within `delay`. `record` may be NULL, to ask for just that. */
void swarm_inbox_post(SwarmInbox *inbox, gpointer record);

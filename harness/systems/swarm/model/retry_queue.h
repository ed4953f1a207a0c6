/* The queue through which the leader, and each agent, makes its CSI calls: one entry per volume,
 * and one worker for them all. The worker has a fiber only while an entry is due. */
#pragma once

#include "systems/swarm/model/records.h"

typedef struct SwarmRetryQueue SwarmRetryQueue;

typedef enum {
  SWARM_ATTEMPT_DONE,
  SWARM_ATTEMPT_FAILED,    /* Try again after the back-off. */
  SWARM_ATTEMPT_OVERTAKEN, /* It failed, but news of the volume puts it back to attempt 0. */
} SwarmOutcome;

typedef struct {
  SwarmVolume *volume;
  guint number;     /* From 0. */
  SimTime deadline; /* For all its calls together, or SIM_FOREVER. */
} SwarmAttempt;

/* Runs on the worker's fiber. If that is cancelled, the outcome is ignored. */
typedef SwarmOutcome (*SwarmAttemptFunc)(gpointer data, const SwarmAttempt *attempt);

/* How long attempt `number` is put off. */
SimDuration swarm_backoff(guint number, SimSwitches switches);

/* `node` is whose queue it is, or NULL for the leader's. */
SwarmRetryQueue *swarm_retry_queue_new(SimWorld *world, const SimNode *node, SimSwitches switches,
                                       SwarmAttemptFunc func, gpointer data);

/* Cancels the attempt under way. */
void swarm_retry_queue_free(SwarmRetryQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SwarmRetryQueue, swarm_retry_queue_free)

/* Asks for attempt 0, in place of whatever the volume was waiting for. */
void swarm_retry_queue_add(SwarmRetryQueue *queue, SwarmVolume *volume);

/* The rules about sending a call again: retry-storm and forbidden-retry. */
#include "csi/request.h"
#include "rules/state.h"

enum {
  STORM_FAILURES = 20,
  /* Waits that double, from as little as 15 ms, give fewer than this in a minute. */
  BACKOFF_FAILURES = 13,
};

#define STORM_WINDOW SIM_SECOND
#define BACKOFF_WINDOW SIM_MINUTE

/* No system that we know of waits longer before its first retry. */
#define FIRST_RETRY (5 * SIM_SECOND)

/* One request's failures. */
typedef struct {
  SimTime times[STORM_FAILURES]; /* Of the latest, in a ring; less the time lost to load. */
  guint64 count;
  gboolean in_storm;
  SimCode code;        /* The latest answer, */
  guint64 n_alike;     /* and how often in a row it has come. */
  guint n_requests;    /* The rules' count at the latest. */
  SimTime first, last; /* Of those since it last succeeded. */
} Failures;

static SimTime unstalled_now(const SimRules *rules) {
  return sim_now(rules->world->sched) - rules->world->stalled;
}

static gboolean came_within(const SimRules *rules, const Failures *failures, guint n,
                            SimDuration window) {
  return failures->count >= n &&
         unstalled_now(rules) - failures->times[(failures->count - n) % STORM_FAILURES] <= window;
}

/* What CSI says of a retry after `code`, if it forbids an unchanged one; else NULL. */
static const char *ban_after(SimCall call, SimCode code) {
  if (!sim_code_forbids_retry(call, code))
    return NULL;
  return code == SIM_CODE_UNIMPLEMENTED || code == SIM_CODE_FAILED_PRECONDITION
             ? "which must not be retried"
             : "which demands a change to the request";
}

/* After another of the operator's requests, or a restart, the same call is a new attempt. */
void sim_rules_check_retry(SimRules *rules, const SimCallInfo *call) {
  const Failures *failures = g_hash_table_lookup(rules->failures, call->request);
  if (failures == NULL || failures->n_requests != rules->n_requests ||
      call->request->call == SIM_CALL_PROBE)
    return;
  const char *code = sim_name_of(&sim_code_names, failures->code);
  const char *ban = ban_after(call->request->call, failures->code);
  if (ban != NULL)
    sim_rules_record_call(rules, SIM_RULE_FORBIDDEN_RETRY, call, NULL, "came again after %s, %s",
                          code, ban);

  /* Allocations that share a volume each send the same request. */
  guint senders = call->alloc != NULL ? 1 : MAX(rules->world->allocs.length, 1);
  if ((failures->code == SIM_CODE_NOT_FOUND || failures->code == SIM_CODE_RESOURCE_EXHAUSTED) &&
      failures->n_alike >= (guint64)BACKOFF_FAILURES * senders &&
      came_within(rules, failures, BACKOFF_FAILURES, BACKOFF_WINDOW))
    sim_rules_record_call(rules, SIM_RULE_FORBIDDEN_RETRY, call, NULL,
                          "came again after %s, %d times in a minute, with no exponential back-off",
                          code, BACKOFF_FAILURES);
}

void sim_rules_note_answer(SimRules *rules, const SimCallInfo *call, SimCode code) {
  Failures *failures = g_hash_table_lookup(rules->failures, call->request);
  if (code == SIM_CODE_OK) {
    /* A storm is one even if a call gets through now and then. */
    if (failures != NULL)
      failures->code = code;
    return;
  }

  SimTime now = sim_now(rules->world->sched);
  if (failures == NULL) {
    failures = g_new0(Failures, 1);
    g_hash_table_insert(rules->failures, (gpointer)call->request, failures);
  }
  gboolean storm = came_within(rules, failures, STORM_FAILURES, STORM_WINDOW);
  if (storm && !failures->in_storm)
    sim_rules_record_call(rules, SIM_RULE_RETRY_STORM, call, NULL,
                          "failed with %s more than %d times within a second",
                          sim_name_of(&sim_code_names, code), STORM_FAILURES);

  failures->in_storm = storm;
  failures->times[failures->count++ % STORM_FAILURES] = unstalled_now(rules);
  failures->first = failures->code == SIM_CODE_OK ? now : failures->first;
  failures->last = now;
  gboolean alike = failures->code == code && failures->n_requests == rules->n_requests;
  failures->n_alike = alike ? failures->n_alike + 1 : 1;
  failures->code = code;
  failures->n_requests = rules->n_requests;
}

/* The next wait of a back-off that doubles is as long as all before it, and its first. */
static gboolean is_due(gpointer request G_GNUC_UNUSED, gpointer value, gpointer now) {
  const Failures *failures = value;
  return failures->code != SIM_CODE_OK &&
         *(const SimTime *)now - failures->last < failures->last - failures->first + FIRST_RETRY;
}

gboolean sim_rules_expects_retry(const SimRules *rules) {
  SimTime now = sim_now(rules->world->sched);
  return g_hash_table_find(rules->failures, is_due, &now) != NULL;
}

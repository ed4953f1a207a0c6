/* What the rules remember, and how a violation is recorded. For this folder alone. */
#pragma once

#include "rules/rules.h"
#include "world/volume.h"

/* What the calls and steps so far have shown of one volume's storage. */
typedef struct {
  GSList *contexts; /* Of SimMap: each that the operator or the plugin has given it. */
  GSList *secrets;
  gboolean owes_expand;   /* The controller asked for a NodeExpandVolume, and none has come. */
  guint64 grew_turn;      /* The log's turn at which it asked. */
  gboolean force_deleted; /* The operator told the system to forget it, whatever the plugin does. */
  gboolean faulted;       /* A `fail` or a fault on the disk has struck it. */
  gboolean held;          /* A `hold` has. */
  SimCall failed_call;    /* The latest call that failed, unless the like has succeeded since. */
  SimCode failed_code;
} SimVolumeHistory;

/* The same for one node. */
typedef struct {
  GSList *publish_contexts; /* Of SimMap: each that an attach has answered with. */
  GSList *staging_paths;    /* Each that a stage has named. */
  const SimAlloc *releaser; /* Whose target was last unpublished, unless one was published since. */
} SimVolumeOnNodeHistory;

/* What the scenario has done to a node. */
typedef struct {
  gboolean drained;
  gboolean ineligible;
  gboolean plugin_stopped;
  gboolean controller_stopped; /* Where that runs on its own. */
  gboolean disturbed; /* It has been drained or cut off, or without power, plugin or mounts. */
  gboolean faulted;   /* A fault has struck its own disk, or its plugin as a whole. */
} SimNodeHistory;

typedef struct {
  guint submitted_in;    /* The step of its first `run`, or 0. */
  const char *never_ran; /* Why it breaks job-not-running, if it was stopped before it ever ran. */
  GSList *expected;      /* The states that `expect` steps have named; see rules/excuses.c. */
} SimJobHistory;

typedef struct SimDriverRules SimDriverRules; /* rules/driver.h */

struct SimRules {
  SimWorld *world;
  const SimScenario *scenario;
  SimDriverRules *driver; /* NULL unless the driver is judged. */
  GArray *violations;
  GArray *warnings;
  GHashTable *recorded;   /* Message to its latest recording, so that a loop breaks a rule once. */
  GHashTable *in_flight;  /* Of SimCallInfo. */
  GHashTable *open_calls; /* A call in flight to the violations that it has been charged with. */
  GHashTable *failures;   /* Request to its failures. */
  GHashTable *told;       /* The uses whose wrong volume or dead mount has been told of. */
  GHashTable *exempt;     /* Backings; NULL stands for all. */
  GHashTable *crashed;    /* The allocations that a `crash` or `exit` step has ended. */
  GHashTable *writers;    /* Backing to the uses that have written under a single-writer mode. */
  GHashTable *publishes;  /* Mount to the request that made it. */
  GHashTable *volumes;    /* Backing to SimVolumeHistory. */
  GHashTable *on_nodes;   /* SimVolumeOnNode to SimVolumeOnNodeHistory. */
  SimNodeHistory *nodes;  /* By index. */
  SimJobHistory *jobs;    /* By index. */
  guint n_requests;       /* How many steps the system has been given. */
};

SimVolumeHistory *sim_rules_volume(SimRules *rules, const SimBacking *backing);
SimVolumeOnNodeHistory *sim_rules_on_node(SimRules *rules, SimBacking *backing, SimNode *node);

/* Puts `item` at the head of a list that the arena holds. */
void sim_rules_remember(SimRules *rules, GSList **list, gconstpointer item);

/* Stands for a violation that was waived, or is a warning. */
#define SIM_NO_VIOLATION G_MAXUINT

/* Returns the violation's index. One that this step has had before is not recorded again. */
guint sim_rules_record(SimRules *rules, SimViolationSite site, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Records a sentence that starts with the call, its volume, job and node, unless the call has
 * broken that rule already. `other` is a second volume that it involves, or NULL. */
void sim_rules_record_call(SimRules *rules, SimRule rule, const SimCallInfo *call,
                           const SimBacking *other, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Whether the call, still in flight, has broken `rule`. If so, gives the violation's index. */
gboolean sim_rules_call_broke(const SimRules *rules, const SimCallInfo *call, SimRule rule,
                              guint *out_violation);

/* Adds to what came of a violation, which may be SIM_NO_VIOLATION. */
void sim_rules_add_harm(SimRules *rules, guint violation, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* calls.c: the world's observer of calls. `data` is the SimRules. */
void sim_rules_call_arrived(gpointer data, const SimCallInfo *call);
void sim_rules_call_takes_effect(gpointer data, const SimCallInfo *call);
void sim_rules_call_completed(gpointer data, const SimCallInfo *call, const SimResponse *response,
                              gboolean changed);

/* order.c: `moment` is "came" or "took effect". */
void sim_rules_check_order(SimRules *rules, const SimCallInfo *call, const char *moment);
/* Returns a new array of the SimUse whose tasks run on the call's target, or on a folder of it. */
GPtrArray *sim_rules_users_of_target(const SimCallInfo *call);

/* requests.c */
void sim_rules_check_request(SimRules *rules, const SimCallInfo *call);
/* The operator has given the volume's context and secrets. */
void sim_rules_note_volume(SimRules *rules, const SimVolumeSpec *spec, gboolean anew);
void sim_rules_note_context(SimRules *rules, const SimCallInfo *call, SimMap context);

/* retries.c */
void sim_rules_check_retry(SimRules *rules, const SimCallInfo *call);
void sim_rules_note_answer(SimRules *rules, const SimCallInfo *call, SimCode code);
gboolean sim_rules_expects_retry(const SimRules *rules);

/* harm.c: for a call that has just changed something. */
void sim_rules_tell_harm(SimRules *rules, const SimCallInfo *call);

/* tasks.c */
void sim_rules_task_started(gpointer data, SimAlloc *alloc);
void sim_rules_check_running_tasks(SimRules *rules);
/* Breaks missed-expand if the use's volume is owed one. */
void sim_rules_check_expanded(SimRules *rules, const SimUse *use);

/* jobs.c */
void sim_rules_note_stop(SimRules *rules, const SimJob *job);

/* excuses.c */
void sim_rules_note_expected_state(SimRules *rules, const SimJobRef *ref, SimJobState state);
/* Whether an `expect` has named this state for the place, since its task last started. */
gboolean sim_rules_state_is_expected(SimRules *rules, const SimJob *job, guint index,
                                     SimJobState state);
/* Whether a fault, crash, drain or power loss accounts for the place not running. `backings` are
 * the job's. */
gboolean sim_rules_scenario_accounts_for(SimRules *rules, const SimJob *job, guint index,
                                         GHashTable *backings);

/* waiting.c: returns a new phrase, such as "waits for volume data, which job a holds". */
char *sim_rules_describe_wait(SimRules *rules, const SimJob *job, guint index);

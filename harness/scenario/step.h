/* The steps of a scenario. Paths are as written, with any "<job>" or "<staging:VOLUME>". */
#pragma once

#include "scenario/cluster.h"

typedef enum {
  /* Carried out by the system. */
  SIM_VERB_RUN,
  SIM_VERB_STOP,
  SIM_VERB_CRASH,
  SIM_VERB_EXIT,
  SIM_VERB_REGISTER,
  SIM_VERB_CREATE,
  SIM_VERB_UPDATE,
  SIM_VERB_EXPAND,
  SIM_VERB_DETACH,
  SIM_VERB_DEREGISTER,
  SIM_VERB_DELETE,
  SIM_VERB_DESTROY,
  SIM_VERB_PROFILE,
  SIM_VERB_RESTART,
  SIM_VERB_UPGRADE,
  SIM_VERB_POWER_OFF,
  SIM_VERB_POWER_ON,
  SIM_VERB_REBOOT,
  SIM_VERB_DRAIN,
  SIM_VERB_OUT_OF_SERVICE,
  SIM_VERB_ELIGIBLE,
  SIM_VERB_PARTITION,
  SIM_VERB_PLUGIN,
  SIM_VERB_FAILOVER,
  SIM_VERB_GC,
  SIM_VERB_SEND,
  /* Carried out by the runner. */
  SIM_VERB_WRITE,
  SIM_VERB_WAIT,
  SIM_VERB_FAIL,
  SIM_VERB_HOLD,
  SIM_VERB_RELEASE,
  SIM_VERB_BREAK,
  SIM_VERB_BUSY,
  SIM_VERB_UNMOUNT,
  SIM_VERB_REMOVE_PATH,
  SIM_VERB_LOSE,
  SIM_VERB_HEAL,
  SIM_VERB_PARALLEL,
  SIM_VERB_EXPECT,
  SIM_N_VERBS,
} SimVerb;

typedef enum {
  SIM_UNTIL_DEFAULT, /* The plugin is healthy; for an outage, the node is marked down. */
  SIM_UNTIL_AGENT,
  SIM_UNTIL_OFF,      /* For a partition, the network is cut. */
  SIM_UNTIL_UNSTAGED, /* A break. */
} SimUntil;

typedef enum {
  SIM_PLUGIN_STOP,
  SIM_PLUGIN_START,
  SIM_PLUGIN_REPLACE,
} SimPluginAction;

/* A boolean that may be left out. */
typedef enum {
  SIM_UNSET,
  SIM_NO,
  SIM_YES,
} SimMaybe;

/* A number that may be left out. */
typedef struct {
  gboolean given;
  guint64 value;
} SimNumber;

/* "web", "web.1", "web@2" or "web.1@2". */
typedef struct {
  const SimJobSpec *spec; /* NULL if no job was named. */
  SimNumber index;        /* All places if not given. */
  guint generation;       /* From 1; the newest if 0. */
} SimJobRef;

/* Whether it is "web", rather than a part of that job. */
static inline gboolean sim_job_ref_is_whole(const SimJobRef *ref) {
  return !ref->index.given && ref->generation == 0;
}

/* What a step is about, or which calls it picks. Whatever is zero matches anything. */
typedef struct {
  SimCall call;
  const SimVolumeSpec *volume;
  const SimNodeSpec *node;
  SimJobRef job;
  const char *path;
  const char *as; /* Picks one of the job's mounts by name, where `volume` did not name a volume. */
} SimSelector;

typedef struct {
  SimSelector select;
  guint skip;
  const char *staging_path;
  const char *target_path;
  SimNumber code; /* A SimCode. */
  SimMaybe changed;
  guint since;    /* The first step that counts, or 0. */
  SimMap request; /* Keys and normalised values, as in csi/field.h. */
} SimCallFilter;

typedef struct {
  const char *path;
  const SimVolumeSpec *volume;
} SimMountEntry;

typedef SIM_LIST(SimMountEntry) SimMountEntries;

typedef struct {
  SimJobRef job;
  SimClaimState state; /* Any if SIM_CLAIM_NONE. */
} SimClaimEntry;

typedef enum {
  SIM_ABOUT_JOB,
  SIM_ABOUT_NODE,
  SIM_ABOUT_VOLUME,
  SIM_ABOUT_CALL,
  SIM_ABOUT_ORDER,
  SIM_ABOUT_METRIC,
} SimSubject;

/* The job, node, volume and path, and `file`, `data` and `errnum`, are the step's own. */
typedef struct {
  SimSubject about;
  SimDuration within;

  SimJobState state;
  const SimNodeSpec *runs_on;
  const SimVolumeSpec *sees;

  SimMountEntries mounts;
  SimMaybe exists; /* Of a node's path, or of a volume in the storage backend. */

  SIM_LIST(SimClaimEntry) claims;
  SimNodeRefs attached;
  /* What the system itself says of the volume; see sim_volume_set_fact(). Nested keys are dotted:
   * "state", "resource.type", "publish.n1". */
  SimMap facts;

  SimCallFilter call;
  SIM_LIST(SimCallFilter) order;
  const char *metric;
  SimNumber count, min, max; /* With none of them, at least 1. */
} SimExpect;

typedef struct SimSend SimSend; /* scenario/send.h */
typedef struct SimStep SimStep;
typedef SIM_LIST(SimStep) SimSteps;

/* Only the fields of the step's verb are set. */
struct SimStep {
  SimVerb verb;
  SimPos pos;
  const char *text; /* The step on one line, such as "run: {job: api, volume: prod/data}". */

  /* `node` is filled in where the verb needs one and the scenario has only one. */
  SimSelector select;

  /* An operator's request. */
  gboolean refused;       /* On every release; see sim_step_is_refused(). */
  const char *refused_on; /* Or on this range of them. */
  const char *message; /* Text that the refusal must contain; for `fail`, the plugin's message. */
  const SimRunSpec *run;
  /* register, create, update and expand: the volume as now submitted. It is the latest submission
   * with this step's keys laid over it, except that `update`, and a step that spells out the `id`,
   * send only the `context` that they give. */
  const SimVolumeSpec *submitted;
  gboolean force;
  gboolean purge;
  const char *profile; /* profile: its name; `enable` says whether it now exists. */

  /* A node's life. */
  SimUntil until;
  SimVersion to;   /* Not set for the version under test. */
  gboolean server; /* upgrade: of the server, rather than a node. */
  gboolean enable; /* A system is given a partition without it when that is healed. */
  gboolean ignore_system;
  SimPluginAction action;
  SimPluginPart part; /* SIM_PART_WHOLE for all that the node runs. */
  gboolean mounts_die;
  gboolean upgrades_driver; /* Until this step, the node runs a real driver's old build. */

  /* wait; the `deadline` of a drain, the `delay` of a break and the `down` of a failover, or 0. */
  SimDuration duration;

  /* A task's file. `file` is NULL for a block device. `errnum` is also the errno of a break. */
  const char *file;
  const char *data;
  int errnum;
  gboolean sync;

  /* Faults. */
  SimCode code;
  guint skip;
  guint times; /* 0 for always. */
  gboolean effect;
  gboolean optional;
  gboolean keep;
  gboolean hang;
  gboolean in_state; /* A break is in a real driver's own files. */
  guint ops;         /* A set of FusefsOp. */

  SimSteps parallel;
  const SimExpect *expect;
  const SimSend *send;
};

extern const SimNames sim_verb_names;

static inline gboolean sim_verb_is_for_system(SimVerb verb) {
  return verb < SIM_VERB_WRITE;
}

/* Whether the system must refuse the step when `version` is under test. */
gboolean sim_step_is_refused(const SimStep *step, const SimVersion *version);

/* Jobs, their allocations, and the tasks in those. A task is a record, not a process. */
#pragma once

#include "world/world.h"

/* One allocation's use of one volume. */
typedef struct {
  SimAlloc *alloc;
  const SimMountSpec *spec;
  /* Filled in where the spec decides it. For a volume group the system sets it. */
  SimVolume *volume;
  /* Where the task finds it, relative to the node's root; see sim_use_set_target(). */
  const char *target;

  /* While the task runs: what was on the target when it started, or NULL; and its private bind of
   * that, or NULL and the reason. */
  SimMount *mount;
  SimRoot *bind;
  int bind_errnum;
  GList link, on_node_link;
} SimUse;

struct SimAlloc {
  SimJob *job;
  const SimRunSpec *run;
  guint index;
  guint generation;    /* From 1. */
  SimAlloc *previous;  /* The one that filled this place before, or NULL. */
  guint n_generations; /* How many its place had had when it last came to fill that. */
  const char *name;    /* "web", "web.1" or "web@2". */
  const char *label;   /* The name in angle brackets, as paths are written. */
  const char *id;      /* What it is called on disk: the system's ID, or else the label. */
  SimNode *node;
  SimJobState state;
  SimTime state_since;
  gboolean task_running;
  guint64 started_turn; /* The log's turn at which its task last started, or 0 if it never has. */
  /* The submission that wants another in its place: the first that came when it had ended or was
   * ending, or the one in force when an operator stopped it alone. Or NULL. */
  const SimRunSpec *superseded_by;
  GList link, node_link;
  GQueue claims;         /* Of SimClaim. */
  SIM_LIST(SimUse) uses; /* In the order of the run's mounts. */
};

struct SimJob {
  SimWorld *world;
  const SimJobSpec *spec;
  const SimRunSpec *run;    /* As last submitted; NULL before that. */
  gboolean wanted;          /* Run, and not stopped since. */
  gboolean has_reconnected; /* An allocation of it was unknown, and then running again. */
  GPtrArray *places;        /* The newest SimAlloc, or NULL, for each index. */
};

SimJob *sim_world_job(const SimWorld *world, const SimJobSpec *spec);

/* The runner calls these as it issues a `run`; when the system has refused that, with a copy of the
 * job from before; and when the system has accepted a `stop`. */
void sim_job_submit(SimJob *job, const SimRunSpec *run);
void sim_job_take_back(SimJob *job, const SimRunSpec *run, const SimJob *before);
void sim_job_withdraw(SimJob *job);

/* The place that a global job has on `node`, or else the next that is free. */
guint sim_job_place_on(const SimJob *job, const SimNode *node);

/* A global job that comes to name a node leaves its other places, once it has one there. */
gboolean sim_job_has_left_place(const SimJob *job, guint index);

/* The state of one place: its newest allocation's, or pending if it waits for one. */
SimJobState sim_job_place_state(const SimJob *job, guint index);

/* How many places count: those that the job asks for, or for a global job those it has filled. */
guint sim_job_n_places(const SimJob *job);

/* The state of all its places or, where they differ, the one that most needs attention. */
SimJobState sim_job_state(const SimJob *job);

/* The allocation that now fills a place, or NULL. */
SimAlloc *sim_job_newest_alloc(const SimJob *job, guint index);

/* Returns a new set of the SimBacking that the job asks for, or has ever used. */
GHashTable *sim_job_backings(const SimJob *job);

/* Whether `ref` could name the allocation, be it the newest or not. */
gboolean sim_job_ref_covers(const SimJobRef *ref, const SimAlloc *alloc);

/* Returns a new array of the allocations that a step means by `ref`. */
GPtrArray *sim_world_select_allocs(const SimWorld *world, const SimJobRef *ref);

/* The same, less those that are neither pending nor running. */
GPtrArray *sim_world_select_active(const SimWorld *world, const SimJobRef *ref);

/* The volume that place `index` of a job gets for `mount`; NULL for a group, or if it has none. */
SimVolume *sim_world_volume_for(const SimWorld *world, const SimJobSpec *job,
                                const SimMountSpec *mount, guint index);

/* Adds a pending allocation in place `index` of the run's job. `id` is NULL on a model. */
SimAlloc *sim_world_add_alloc(SimWorld *world, const SimRunSpec *run, guint index, SimNode *node,
                              const char *id);
SimAlloc *sim_world_find_alloc(const SimWorld *world, const char *id);

/* The system's word on an allocation. It says nothing of the task: an allocation can be lost while
 * its task runs. Reporting the same state again logs nothing. */
void sim_alloc_set_state(SimAlloc *alloc, SimJobState state);

/* Whether it is pending, running or unknown, and so has not been told to stop. */
gboolean sim_alloc_is_active(const SimAlloc *alloc);

/* Whether it is that or stopping, and so needs its volumes. */
gboolean sim_alloc_is_live(const SimAlloc *alloc);

/* Copies `target`. The task must not be running. */
void sim_use_set_target(SimUse *use, const char *target);

/* The task starts on its uses' targets, and exits. Each does nothing if that is so already. */
void sim_alloc_start_task(SimAlloc *alloc);
void sim_alloc_exit_task(SimAlloc *alloc);

/* Listing the disturbances of a draft, one point of it after another. */
#include <errno.h>

#include "explore/disturbance.h"
#include "scenario/types/words.h"

enum {
  SCHEDULES = 8,
  /* Within one step, calls of the same sort are told apart by count up to this many. */
  MOST_ALIKE = 4,
};

#define SLOW_STOP (10 * SIM_SECOND)

typedef struct {
  SimCandidates *candidates;
  const SimSearchContext *context;
  const SimDraft *draft;
  const SimDeclarations *declarations;
  guint at; /* The point under way: before the step with this index. */

  /* What is there at that point. */
  GPtrArray *mounts; /* Of SimEvent. */
  GPtrArray *tasks;  /* Of SimEvent. */
} Survey;

static gboolean system_has(const Survey *survey, const char *place, const char *word) {
  return sim_dialect_has_word(survey->draft->scenario.dialect, place, word);
}

static const SimNodeSpec *node_named(const Survey *survey, const char *name) {
  SIM_EACH (node, survey->declarations->nodes)
    if (g_strcmp0((*node)->name, name) == 0)
      return *node;
  return NULL;
}

static const SimVolumeSpec *volume_with_id(const Survey *survey, const char *external_id) {
  SIM_EACH (volume, survey->declarations->volumes)
    if (g_strcmp0((*volume)->external_id, external_id) == 0)
      return *volume;
  return NULL;
}

/* The job of an allocation named "web", "web.1" or "web@2". */
static const SimJobSpec *job_of(const Survey *survey, const char *alloc) {
  const SimJobSpec *longest = NULL;
  SIM_EACH (job, survey->declarations->jobs) {
    gsize len = strlen((*job)->name);
    if (alloc != NULL && g_str_has_prefix(alloc, (*job)->name) && strchr(".@", alloc[len]) &&
        (longest == NULL || len > strlen(longest->name)))
      longest = *job;
  }
  return longest;
}

static SimDisturbance *offer(Survey *survey, SimDisturbanceKind kind, SimStep step,
                             const char *comment) {
  SimDisturbance disturbance = {.kind = kind, .comment = comment, .at = survey->at, .step = step};
  g_array_append_val(survey->candidates->all, disturbance);
  return sim_candidates_item(survey->candidates, survey->candidates->all->len - 1);
}

/* Offers `step` with `undo` after each number of steps from `fewest` to the end. */
static void offer_spans(Survey *survey, SimDisturbanceKind kind, SimStep step, SimStep undo,
                        guint fewest, const char *comment) {
  const SimStep *kept = sim_arena_copy(survey->candidates->arena, &undo, sizeof undo);
  for (guint end = survey->at + fewest;
       end <= survey->draft->steps->len && survey->candidates->all->len < SIM_CANDIDATES_LIMIT;
       end++) {
    SimDisturbance *disturbance = offer(survey, kind, step, comment);
    disturbance->undo = kept;
    disturbance->undo_at = end;
  }
}

static void offer_call_faults(Survey *survey, SimSelector select, guint skip) {
  static const char *const failures[2] = {"The plugin fails this call.",
                                          "The plugin does the work, yet reports a failure."};
  static const char *const holds[2] = {"This call is slow to start its work.",
                                       "This call does its work, but is slow to answer."};

  for (gboolean effect = FALSE; effect <= TRUE; effect++) {
    SimStep step = {.select = select, .skip = skip, .effect = effect, .optional = TRUE, .times = 1};
    step.verb = SIM_VERB_HOLD;
    offer_spans(survey, SIM_DISTURB_HELD_CALL, step, (SimStep){SIM_VERB_RELEASE, .select = select},
                1, holds[effect]);

    step.verb = SIM_VERB_FAIL;
    step.code = SIM_CODE_INTERNAL;
    SimDisturbanceKind kind = effect ? SIM_DISTURB_LOST_REPLY : SIM_DISTURB_FAILED_CALL;
    offer(survey, kind, step, failures[effect]);
    step.times = 0;
    offer(survey, kind, step, failures[effect]);
  }
}

/* Names no more than it takes to tell the call from others. */
static SimSelector selector_for(const Survey *survey, const SimEvent *call) {
  const SimDeclarations *declarations = survey->declarations;
  return (SimSelector){
      .call = call->call,
      .volume = declarations->volumes.len > 1 ? volume_with_id(survey, call->volume) : NULL,
      .node = declarations->nodes.len > 1 ? node_named(survey, call->node) : NULL,
      .job.spec = declarations->jobs.len > 1 ? job_of(survey, call->alloc) : NULL,
  };
}

static gboolean same_selector(const SimSelector *a, const SimSelector *b) {
  return a->call == b->call && a->volume == b->volume && a->node == b->node &&
         a->job.spec == b->job.spec;
}

/* `events` are those of the step at the survey's point. */
static void disturb_calls(Survey *survey, SimEvent *const *events, guint n_events) {
  g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(SimSelector));
  for (guint i = 0; i < n_events; i++) {
    if (events[i]->kind != SIM_EVENT_CALL)
      continue;
    SimSelector select = selector_for(survey, events[i]);
    guint alike = 0;
    for (guint j = 0; j < earlier->len; j++)
      alike += same_selector(&select, &g_array_index(earlier, SimSelector, j));
    for (guint64 repeat = 0; repeat < events[i]->repeats && alike < MOST_ALIKE; repeat++) {
      offer_call_faults(survey, select, alike++);
      g_array_append_val(earlier, select);
    }
  }
}

static void disturb_node(Survey *survey, const SimNodeSpec *node) {
  SimSelector select = {.node = node};
  for (SimUntil until = SIM_UNTIL_DEFAULT; until <= SIM_UNTIL_AGENT; until++)
    offer(survey, SIM_DISTURB_RESTART,
          (SimStep){SIM_VERB_RESTART, .select = select, .until = until},
          "The agent restarts; its tasks and mounts survive.");

  offer(survey, SIM_DISTURB_REBOOT, (SimStep){SIM_VERB_REBOOT, .select = select},
        "The node reboots, and loses its tasks and mounts.");
  offer_spans(survey, SIM_DISTURB_NODE_LOSS, (SimStep){SIM_VERB_POWER_OFF, .select = select},
              (SimStep){SIM_VERB_POWER_ON, .select = select}, 0,
              "The node is gone for long enough to be marked down.");

  SimStep replace = {SIM_VERB_PLUGIN, .select = select, .action = SIM_PLUGIN_REPLACE};
  offer(survey, SIM_DISTURB_PLUGIN_REPLACEMENT, replace,
        "The plugin is replaced; its mounts survive.");
  replace.mounts_die = TRUE;
  offer(survey, SIM_DISTURB_PLUGIN_REPLACEMENT, replace, "The plugin is replaced; its mounts die.");
}

static void disturb_cluster(Survey *survey) {
  SIM_EACH (node, survey->declarations->nodes)
    disturb_node(survey, *node);
  if (system_has(survey, NULL, "failover"))
    offer(survey, SIM_DISTURB_FAILOVER, (SimStep){SIM_VERB_FAILOVER}, "Another leader takes over.");
  if (system_has(survey, NULL, "gc"))
    offer(survey, SIM_DISTURB_GC, (SimStep){SIM_VERB_GC}, "Garbage collection happens to run now.");
}

static void offer_break(Survey *survey, SimSelector select) {
  SimStep step = {SIM_VERB_BREAK, .select = select, .errnum = EIO, .ops = FUSEFS_ALL_OPS,
                  .optional = TRUE};
  offer_spans(survey, SIM_DISTURB_DISK_FAULT, step, (SimStep){SIM_VERB_HEAL, .select = select}, 1,
              "The filesystem fails here.");
}

static void disturb_disk(Survey *survey) {
  SIM_EACH (volume, survey->declarations->volumes)
    offer_break(survey, (SimSelector){.volume = *volume});
  SIM_EACH (node, survey->declarations->nodes)
    for (GStrv folder = survey->context->folders; *folder != NULL; folder++)
      offer_break(survey, (SimSelector){.node = *node, .path = *folder});

  for (guint i = 0; i < survey->mounts->len; i++) {
    const SimEvent *mount = survey->mounts->pdata[i];
    SimSelector select = {.node = node_named(survey, mount->node), .path = mount->path};
    offer_spans(survey, SIM_DISTURB_BUSY_MOUNT, (SimStep){SIM_VERB_BUSY, .select = select},
                (SimStep){SIM_VERB_HEAL, .select = select}, 1,
                "Some other process keeps this mount open.");
  }
}

static void disturb_tasks(Survey *survey) {
  for (guint i = 0; i < survey->tasks->len; i++) {
    const SimEvent *task = survey->tasks->pdata[i];
    offer(survey, SIM_DISTURB_CRASH,
          (SimStep){SIM_VERB_CRASH, .select.job.spec = job_of(survey, task->alloc)},
          "The task exits with an error.");
  }
}

/* Offers a copy of the step's `run`, and returns it to be altered. */
static SimRunSpec *offer_run(Survey *survey, const SimStep *step, SimDisturbanceKind kind,
                             const char *comment) {
  SimArena *arena = survey->candidates->arena;
  SimRunSpec *run = sim_arena_copy(arena, step->run, sizeof *run);
  run->mounts.items =
      sim_arena_copy(arena, run->mounts.items, run->mounts.len * sizeof(SimMountSpec));
  offer(survey, kind, (SimStep){SIM_VERB_RUN, .run = run}, comment)->alters = TRUE;
  return run;
}

static void disturb_options(Survey *survey, const SimStep *step) {
  static const char *const flags[] = {"noatime"};
  if (step->verb != SIM_VERB_RUN)
    return;
  if (step->run->stop_delay < SLOW_STOP)
    offer_run(survey, step, SIM_DISTURB_SLOW_STOP, "This task is slow to stop.")->stop_delay =
        SLOW_STOP;

  for (guint i = 0; i < step->run->mounts.len; i++) {
    const SimMountSpec *mount = &step->run->mounts.items[i];
    if (mount->mount_flags.len == 0 && mount->attachment_mode == SIM_ATTACH_FILE_SYSTEM &&
        system_has(survey, "run", "mount_flags"))
      offer_run(survey, step, SIM_DISTURB_MOUNT_FLAGS, "This job has mount flags.")
          ->mounts.items[i]
          .mount_flags = (SimStrings){(const char **)flags, G_N_ELEMENTS(flags), TRUE};
    if (!mount->read_only && system_has(survey, "run", "read_only"))
      offer_run(survey, step, SIM_DISTURB_READ_ONLY, "This job only reads.")
          ->mounts.items[i]
          .read_only = TRUE;
  }
}

static void forget(GPtrArray *present, const SimEvent *gone) {
  for (guint i = present->len; i-- > 0;) {
    const SimEvent *event = present->pdata[i];
    if (event->node == gone->node && event->alloc == gone->alloc && event->path == gone->path) {
      g_ptr_array_remove_index(present, i);
      return;
    }
  }
}

static void follow(Survey *survey, SimEvent *event) {
  if (event->kind == SIM_EVENT_MOUNT)
    g_ptr_array_add(survey->mounts, event);
  if (event->kind == SIM_EVENT_UNMOUNT)
    forget(survey->mounts, event);
  if (event->kind == SIM_EVENT_TASK) {
    forget(survey->tasks, event);
    if (g_str_equal(event->text, sim_name_of(&sim_job_state_names, SIM_JOB_RUNNING)))
      g_ptr_array_add(survey->tasks, event);
  }
}

static void disturb_point(Survey *survey, SimEvent *const *events, guint n_events) {
  if (survey->at < survey->draft->steps->len) {
    disturb_options(survey, &sim_draft_step(survey->draft, survey->at)->step);
    disturb_calls(survey, events, n_events);
  }
  disturb_cluster(survey);
  disturb_disk(survey);
  disturb_tasks(survey);
}

SimCandidates *sim_candidates_new(const SimSearchContext *context, const SimDraft *draft,
                                  const SimResult *result) {
  SimCandidates *candidates = g_new(SimCandidates, 1);
  *candidates = (SimCandidates){sim_arena_new(), g_array_new(FALSE, FALSE, sizeof(SimDisturbance))};
  g_autoptr(GPtrArray) mounts = g_ptr_array_new();
  g_autoptr(GPtrArray) tasks = g_ptr_array_new();
  Survey survey = {candidates, context, draft, &draft->scenario.declarations, 0, mounts, tasks};

  /* The step with index `at` has the number `at + 1`. */
  SimEvent *const *events = result->events.items;
  guint next = 0;
  for (; survey.at <= draft->steps->len && candidates->all->len < SIM_CANDIDATES_LIMIT;
       survey.at++) {
    for (; next < result->events.len && events[next]->step <= survey.at; next++)
      follow(&survey, events[next]);
    guint end = next;
    while (end < result->events.len && events[end]->step == survey.at + 1)
      end++;
    if (survey.at >= draft->floor)
      disturb_point(&survey, events + next, end - next);
  }

  for (guint64 seed = 1; draft->seed == 0 && seed <= SCHEDULES; seed++)
    offer(&survey, SIM_DISTURB_SCHEDULE, (SimStep){0}, NULL)->seed = seed;
  return candidates;
}

void sim_candidates_free(SimCandidates *candidates) {
  if (candidates == NULL)
    return;
  g_array_unref(candidates->all);
  sim_arena_free(candidates->arena);
  g_free(candidates);
}

/* Listing the disturbances of a draft, one point of it after another. */
#include <errno.h>

#include "explore/survey.h"

enum {
  SCHEDULES = 8,
  /* Within one step, calls of the same sort are told apart by count up to this many. */
  MOST_ALIKE = 4,
};

#define SLOW_STOP (10 * SIM_SECOND)

static const SimNodeSpec *node_named(const SimSurvey *survey, const char *name) {
  SIM_EACH (node, survey->declarations->nodes)
    if (g_strcmp0((*node)->name, name) == 0)
      return *node;
  return NULL;
}

static const SimVolumeSpec *volume_with_id(const SimSurvey *survey, const char *external_id) {
  SIM_EACH (volume, survey->declarations->volumes)
    if (g_strcmp0((*volume)->external_id, external_id) == 0)
      return *volume;
  return NULL;
}

/* The job of an allocation named "web", "web.1" or "web@2". */
static const SimJobSpec *job_of(const SimSurvey *survey, const char *alloc) {
  const SimJobSpec *longest = NULL;
  SIM_EACH (job, survey->declarations->jobs) {
    gsize len = strlen((*job)->name);
    if (alloc != NULL && g_str_has_prefix(alloc, (*job)->name) && strchr(".@", alloc[len]) &&
        (longest == NULL || len > strlen(longest->name)))
      longest = *job;
  }
  return longest;
}

static void offer_call_faults(SimSurvey *survey, SimSelector select, guint skip) {
  static const char *const failures[2] = {"The plugin fails this call.",
                                          "The plugin does the work, yet reports a failure."};
  static const char *const holds[2] = {"This call is slow to start its work.",
                                       "This call does its work, but is slow to answer."};

  for (gboolean effect = FALSE; effect <= TRUE; effect++) {
    SimStep step = {.select = select, .skip = skip, .effect = effect, .optional = TRUE, .times = 1};
    step.verb = SIM_VERB_HOLD;
    sim_survey_offer_spans(survey, SIM_DISTURB_HELD_CALL, step,
                           (SimStep){SIM_VERB_RELEASE, .select = select}, 1, holds[effect]);

    step.verb = SIM_VERB_FAIL;
    step.code = SIM_CODE_INTERNAL;
    SimDisturbanceKind kind = effect ? SIM_DISTURB_LOST_REPLY : SIM_DISTURB_FAILED_CALL;
    sim_survey_offer(survey, kind, step, failures[effect]);
    step.times = 0;
    sim_survey_offer(survey, kind, step, failures[effect]);
  }
}

/* Names no more than it takes to tell the call from others. */
static SimSelector selector_for(const SimSurvey *survey, const SimEvent *call) {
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
static void disturb_calls(SimSurvey *survey, SimEvent *const *events, guint n_events) {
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

static void offer_break(SimSurvey *survey, SimSelector select) {
  SimStep step = {SIM_VERB_BREAK, .select = select, .errnum = EIO, .ops = FUSEFS_ALL_OPS,
                  .optional = TRUE};
  sim_survey_offer_spans(survey, SIM_DISTURB_DISK_FAULT, step,
                         (SimStep){SIM_VERB_HEAL, .select = select}, 1,
                         "The filesystem fails here.");
}

static void disturb_volume(SimSurvey *survey, const SimVolumeSpec *volume) {
  SimSelector select = {.volume = volume};
  offer_break(survey, select);
  sim_survey_offer(survey, SIM_DISTURB_LOST_VOLUME, (SimStep){SIM_VERB_LOSE, .select = select},
                   "The provider deletes the volume, and tells nobody.");
}

/* A real driver that hangs on its own files is in the middle of a call. */
static void disturb_driver_state(SimSurvey *survey) {
  SimStep step = {SIM_VERB_BREAK, .in_state = TRUE, .optional = TRUE, .errnum = ENOSPC,
                  .ops = 1U << FUSEFS_OP_WRITE};
  SimStep heal = {SIM_VERB_HEAL};
  sim_survey_offer_spans(survey, SIM_DISTURB_DISK_FAULT, step, heal, 1,
                         "The driver cannot write its own state.");
  step.errnum = 0;
  step.hang = TRUE;
  for (step.skip = 0; step.skip < MOST_ALIKE; step.skip++)
    sim_survey_offer_spans(survey, SIM_DISTURB_HELD_CALL, step, heal, 1,
                           "The driver hangs while it writes its own state.");
}

static void disturb_disk(SimSurvey *survey) {
  SIM_EACH (volume, survey->declarations->volumes)
    disturb_volume(survey, *volume);
  if (survey->context->driver->real != NULL)
    disturb_driver_state(survey);
  SIM_EACH (node, survey->declarations->nodes)
    for (GStrv folder = survey->context->folders; *folder != NULL; folder++)
      offer_break(survey, (SimSelector){.node = *node, .path = *folder});

  for (guint i = 0; i < survey->mounts->len; i++) {
    const SimEvent *mount = survey->mounts->pdata[i];
    SimSelector select = {.node = node_named(survey, mount->node), .path = mount->path};
    sim_survey_offer_spans(
        survey, SIM_DISTURB_BUSY_MOUNT, (SimStep){SIM_VERB_BUSY, .select = select},
        (SimStep){SIM_VERB_HEAL, .select = select}, 1, "Some other process keeps this mount open.");
  }
}

static void disturb_tasks(SimSurvey *survey) {
  for (guint i = 0; i < survey->tasks->len; i++) {
    const SimEvent *task = survey->tasks->pdata[i];
    SimSelector select = {.job.spec = job_of(survey, task->alloc)};
    sim_survey_offer(survey, SIM_DISTURB_CRASH, (SimStep){SIM_VERB_CRASH, .select = select},
                     "The task exits with an error.");
    if (sim_survey_system_has(survey, NULL, "exit"))
      sim_survey_offer(survey, SIM_DISTURB_EXIT, (SimStep){SIM_VERB_EXIT, .select = select},
                       "The task ends by itself, and well.");
  }
}

/* Offers a copy of the step's `run`, and returns it to be altered. */
static SimRunSpec *offer_run(SimSurvey *survey, const SimStep *step, SimDisturbanceKind kind,
                             const char *comment) {
  SimArena *arena = survey->candidates->arena;
  SimRunSpec *run = sim_arena_copy(arena, step->run, sizeof *run);
  run->mounts.items =
      sim_arena_copy(arena, run->mounts.items, run->mounts.len * sizeof(SimMountSpec));
  sim_survey_offer(survey, kind, (SimStep){SIM_VERB_RUN, .run = run}, comment)->alters = TRUE;
  return run;
}

static void disturb_options(SimSurvey *survey, const SimStep *step) {
  static const char *const flags[] = {"noatime"};
  if (step->verb != SIM_VERB_RUN)
    return;
  if (step->run->stop_delay < SLOW_STOP)
    offer_run(survey, step, SIM_DISTURB_SLOW_STOP, "This task is slow to stop.")->stop_delay =
        SLOW_STOP;

  for (guint i = 0; i < step->run->mounts.len; i++) {
    const SimMountSpec *mount = &step->run->mounts.items[i];
    if (mount->mount_flags.len == 0 && mount->attachment_mode == SIM_ATTACH_FILE_SYSTEM &&
        sim_survey_system_has(survey, "run", "mount_flags"))
      offer_run(survey, step, SIM_DISTURB_MOUNT_FLAGS, "This job has mount flags.")
          ->mounts.items[i]
          .mount_flags = (SimStrings){(const char **)flags, G_N_ELEMENTS(flags), TRUE};
    if (!mount->read_only && sim_survey_system_has(survey, "run", "read_only"))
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

static void follow(SimSurvey *survey, SimEvent *event) {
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

static void disturb_point(SimSurvey *survey, SimEvent *const *events, guint n_events) {
  if (survey->at < survey->draft->steps->len) {
    disturb_options(survey, &sim_draft_step(survey->draft, survey->at)->step);
    disturb_calls(survey, events, n_events);
  }
  sim_survey_disturb_cluster(survey);
  disturb_disk(survey);
  disturb_tasks(survey);
}

SimCandidates *sim_candidates_new(const SimSearchContext *context, const SimDraft *draft,
                                  const SimResult *result) {
  SimCandidates *candidates = g_new(SimCandidates, 1);
  *candidates = (SimCandidates){sim_arena_new(), g_array_new(FALSE, FALSE, sizeof(SimDisturbance))};
  g_autoptr(GPtrArray) mounts = g_ptr_array_new();
  g_autoptr(GPtrArray) tasks = g_ptr_array_new();
  SimSurvey survey = {candidates, context, draft, &draft->scenario.declarations, 0, mounts, tasks};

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
    sim_survey_offer(&survey, SIM_DISTURB_SCHEDULE, (SimStep){0}, NULL)->seed = seed;
  return candidates;
}

void sim_candidates_free(SimCandidates *candidates) {
  if (candidates == NULL)
    return;
  g_array_unref(candidates->all);
  sim_arena_free(candidates->arena);
  g_free(candidates);
}

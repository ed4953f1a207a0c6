#include "explore/explore.h"

#include <poll.h>
#include <stdlib.h>

#include "base/error.h"
#include "batch/endings.h"
#include "explore/scout.h"
#include "world/node.h"

enum {
  TICK_MS = 100,
};

/* A scout that is still at work this long after the budget is stuck in one run. */
#define KILL_DELAY SIM_SECOND

typedef struct {
  const SimExploreOptions *options;
  SimExploration *exploration;
  gint64 began;
  SIM_LIST(SimScout) scouts;
  SimEndings endings;
} Party;

static void add_folders(SimWorld *world, const char *const *environment G_GNUC_UNUSED,
                        gpointer data) {
  GHashTable *folders = data;
  SIM_EACH (node, world->nodes) {
    g_auto(GStrv) names = NULL;
    if (sim_root_list(node->root, "", &names) == 0)
      for (GStrv name = names; *name != NULL; name++)
        g_hash_table_add(folders, g_strdup(*name));
  }
}

static SimSteps without_breaks(SimArena *arena, SimSteps steps) {
  SimSteps kept = {sim_arena_array(arena, SimStep, steps.len)};
  SIM_EACH (step, steps) {
    if (step->verb == SIM_VERB_BREAK)
      continue;
    kept.items[kept.len] = *step;
    kept.items[kept.len++].parallel = without_breaks(arena, step->parallel);
  }
  return kept;
}

/* Runs the original to its last step, and looks at what the system has put in each node's root. A
 * `break` that is not healed by then would fail or hang that look. */
static GStrv find_folders(const SimLab *lab) {
  g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(SimArena) arena = sim_arena_new();
  SimScenario unbroken = *lab->original;
  unbroken.steps = without_breaks(arena, unbroken.steps);
  SimRunOptions options = sim_lab_options(lab, &unbroken, 0);
  options.pause = add_folders;
  options.pause_data = folders;
  options.pause_after = unbroken.steps.len;
  sim_result_free(sim_run(&options));

  guint count = 0;
  g_autofree GStrv names = (GStrv)g_hash_table_get_keys_as_array(folders, &count);
  qsort(names, count, sizeof *names, sim_compare_strings);
  return g_strdupv(names);
}

static gboolean check_health(const SimLab *lab, const SimResult *result, GError **error) {
  if (result->status == SIM_STATUS_ERROR && !sim_lab_has_time(lab))
    return sim_fail(error, SIM_ERROR_INVALID,
                    "one run of it takes longer than its share of --budget");
  if (result->status == SIM_STATUS_SKIPPED)
    return sim_fail(error, SIM_ERROR_INVALID, "%s", result->reason);
  if (result->status == SIM_STATUS_ERROR)
    return sim_fail(error, SIM_ERROR_FAILED, "%s", result->reason);
  if (result->violations.len == 0)
    return TRUE;
  const SimViolation *cause = result->violations.items;
  return sim_fail(error, SIM_ERROR_INVALID, "it is not healthy to begin with: step %u breaks %s",
                  cause->step, sim_name_of(&sim_rule_names, cause->rule));
}

static int compare_findings(gconstpointer a, gconstpointer b) {
  return sim_finding_compare(*(SimFinding *const *)a, *(SimFinding *const *)b);
}

/* In order, whatever covers a finding comes before it. */
static void keep_the_best(GPtrArray *findings) {
  g_ptr_array_sort(findings, compare_findings);
  for (guint i = findings->len; i-- > 0;)
    for (guint j = 0; j < i; j++)
      if (sim_finding_covers(findings->pdata[j], findings->pdata[i])) {
        g_ptr_array_remove_index(findings, i);
        break;
      }
}

/* Brings the exploration up to date with the scouts. */
static gboolean take_stock(Party *party, GError **error) {
  SimExploration *exploration = party->exploration;
  exploration->runs = exploration->judged = exploration->errors = 0;
  exploration->covered = party->options->faults;
  gboolean well = TRUE;
  SIM_EACH (scout, party->scouts) {
    well = sim_scout_collect(scout, exploration->findings, well ? error : NULL) && well;
    const SimGauge *gauge = scout->channel.gauge;
    exploration->runs += gauge->runs;
    exploration->judged += gauge->judged;
    exploration->errors += gauge->errors;
    exploration->covered = MIN(exploration->covered, gauge->covered);
  }
  keep_the_best(exploration->findings);
  exploration->elapsed = g_get_monotonic_time() - party->began;
  return well;
}

/* Waits for a scout, a tick or a signal. Returns FALSE if no scout is left to wait for. */
static gboolean wait_for_news(Party *party) {
  g_autofree struct pollfd *fds = g_new0(struct pollfd, party->scouts.len + 1);
  guint count = 0;
  SIM_EACH (scout, party->scouts)
    if (sim_channel_fd(&scout->channel) >= 0)
      fds[count++] = (struct pollfd){sim_channel_fd(&scout->channel), POLLIN};
  if (count == 0)
    return FALSE;
  fds[count] = (struct pollfd){party->endings.fd, POLLIN};
  poll(fds, count + 1, TICK_MS);
  party->exploration->signal = sim_endings_take(&party->endings);
  return TRUE;
}

static gboolean follow_scouts(Party *party, GError **error) {
  const SimExploreOptions *options = party->options;
  SimExploration *exploration = party->exploration;
  while (exploration->signal == 0 && exploration->elapsed < options->budget + KILL_DELAY &&
         wait_for_news(party)) {
    if (!take_stock(party, error))
      return FALSE;
    if (options->on_progress != NULL)
      options->on_progress(exploration, options->data);
  }
  return TRUE;
}

static gboolean start_scouts(Party *party, const SimTask *task, const SimLab *lab,
                             const SimResult *healthy, GError **error) {
  const SimExploreOptions *options = party->options;
  for (guint worker = 0; worker < options->jobs; worker++) {
    SimScout *scout = &party->scouts.items[party->scouts.len++];
    *scout = (SimScout){*lab, healthy,
                        .options = {
                            .faults = options->faults,
                            .random_runs = (options->random_runs + worker) / options->jobs,
                            .seed = task->seed,
                            .shard = options->shard,
                            .n_shards = options->n_shards,
                            .worker = worker,
                            .n_workers = options->jobs,
                        }};
    if (!sim_scout_start(scout, task, error))
      return FALSE;
  }
  return TRUE;
}

SimExploration *sim_explore(const SimTask *task, const SimExploreOptions *options, GError **error) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  _Atomic guint64 own_runs = 0;
  Party party = {options, .began = g_get_monotonic_time()};
  SimLab lab = {
      .original = task->scenario,
      .system = task->system,
      .driver = task->driver,
      .dialects = options->dialects,
      .version = task->version,
      .folder = options->folder,
      .stacks = stacks,
      .deadline = party.began + options->budget,
      .runs = &own_runs,
  };
  g_autoptr(SimResult) healthy = sim_lab_run(&lab, lab.original, 0);
  if (!check_health(&lab, healthy, error))
    return NULL;
  g_auto(GStrv) folders = lab.folders = find_folders(&lab);
  if (!sim_endings_put_off(&party.endings, error))
    return NULL;

  SimExploration *exploration = party.exploration = g_new0(SimExploration, 1);
  exploration->findings = g_ptr_array_new_with_free_func((GDestroyNotify)sim_finding_free);
  g_autofree SimScout *scouts = party.scouts.items = g_new0(SimScout, options->jobs);
  if (start_scouts(&party, task, &lab, healthy, &exploration->failure))
    follow_scouts(&party, &exploration->failure);

  SIM_EACH (scout, party.scouts)
    sim_channel_clear(&scout->channel);
  sim_endings_resume(&party.endings);
  return exploration;
}

void sim_exploration_free(SimExploration *exploration) {
  if (exploration == NULL)
    return;
  g_ptr_array_unref(exploration->findings);
  g_clear_error(&exploration->failure);
  g_free(exploration);
}

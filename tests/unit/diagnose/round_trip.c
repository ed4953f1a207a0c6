/* The kernel's own mount table, from each run of the library on the FUSE disk, is diagnosed as the
 * rules judged that run. The table is read before each step that the system carries out, and at the
 * end. Each reading is diagnosed twice: bare, and with what the orchestrator would say. */
#include <criterion/criterion.h>

#include "diagnose/diagnose.h"
#include "plugin/simulated/simulated.h"
#include "support/library.h"
#include "support/sandboxed.h"
#include "systems/all.h"
#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

enum {
  DISAGREED = 100,
};

typedef guint64 Rules;

#define RULE(name) ((Rules)1 << SIM_RULE_##name)

typedef struct {
  Rules found;   /* With the records. */
  Rules certain; /* With or without them. */
  Rules bare;    /* From the table alone. */
} Reading;

/* An engine's functions get no data but the engine. */
static struct {
  const SimEngine *engine;
  SimWorld *world;
  Reading ever, last;
  Rules shown;        /* What has been so on the disk at some reading, by the ledger. */
  gboolean abandoned; /* A target has outlived its allocation, if only for a while. */
} spy;

static void record_alloc(SimClusterRecords *records, const SimAlloc *alloc) {
  SimRecordedAlloc *record = sim_cluster_records_add_alloc(records, alloc->id);
  record->namespace = sim_arena_intern(records->arena, alloc->job->spec->namespace);
  record->node = sim_arena_intern(records->arena, alloc->node != NULL ? alloc->node->name : NULL);
  record->state = alloc->task_running        ? SIM_RECORDED_RUNNING
                  : sim_alloc_is_live(alloc) ? SIM_RECORDED_STARTING
                                             : SIM_RECORDED_ENDED;
}

static void record_cluster(SimEvidence *evidence, const SimWorld *world) {
  SimClusterRecords *records = evidence->records;
  evidence->records_layout = sim_all_systems_find("nomad")->layout;
  SIM_EACH_LINK (SimAlloc, alloc, world->allocs)
    record_alloc(records, alloc);
  SIM_EACH (volume, world->volumes)
    sim_cluster_records_add_volume(records, volume->spec->namespace, volume->spec->id)
        ->external_id = sim_arena_intern(records->arena, volume->declared->external_id);
}

static Rules diagnose(const char *table, gboolean with_records, Rules *certain) {
  g_autoptr(SimEvidence) evidence = sim_diagnose_new_evidence(sim_all_systems());
  g_assert_true(sim_evidence_read(evidence, "mountinfo", table, strlen(table), NULL));
  if (with_records)
    record_cluster(evidence, spy.world);

  GQueue nodes = G_QUEUE_INIT;
  sim_node_mounts_find(evidence, sim_all_systems(), evidence->tables.head->data, &nodes);
  g_autoptr(GPtrArray) findings = g_ptr_array_new();
  SIM_EACH_LINK (SimNodeMounts, node, nodes)
    sim_check_mounts(evidence, node, findings);
  Rules found = 0;
  for (guint i = 0; i < findings->len; i++) {
    const SimMountFinding *finding = findings->pdata[i];
    found |= (Rules)1 << finding->rule;
    *certain |= (Rules)finding->certain << finding->rule;
  }
  return found;
}

/* A run also breaks rules with what no table can show, such as a target that is not mounted. */
static Rules read_ledger(const SimWorld *world) {
  Rules shown = 0;
  SIM_EACH_LINK (SimAlloc, alloc, world->allocs)
    SIM_EACH (use, alloc->uses) {
      const SimMount *mount = alloc->task_running && use->target != NULL
                                  ? sim_node_mount_at(alloc->node, use->target)
                                  : NULL;
      if (mount != NULL && !sim_volume_is(use->volume, mount->backing))
        shown |= RULE(WRONG_VOLUME) | RULE(PATH_COLLISION);
    }
  return shown;
}

static gboolean has_abandoned_target(const SimWorld *world) {
  SIM_EACH_LINK (SimAlloc, alloc, world->allocs)
    SIM_EACH (use, alloc->uses)
      if (!sim_alloc_is_live(alloc) && !alloc->task_running && use->target != NULL &&
          sim_node_mount_at(alloc->node, use->target) != NULL)
        return TRUE;
  return FALSE;
}

/* Only the rows of the run's disk, since those of the machine would be most of the work. */
static char *read_table(void) {
  g_autofree char *whole = NULL;
  g_assert_true(g_file_get_contents("/proc/self/mountinfo", &whole, NULL, NULL));
  const char *row = strstr(whole, " - fuse.stagesim ");
  while (row > whole && row[-1] != '\n')
    row--;
  return g_strdup(row);
}

static void take_reading(void) {
  g_autofree char *table = read_table();
  spy.last = (Reading){0};
  spy.last.bare = diagnose(table, FALSE, &spy.last.certain);
  spy.last.found = diagnose(table, TRUE, &spy.last.certain);
  spy.ever.found |= spy.last.found;
  spy.ever.bare |= spy.last.bare;
  spy.ever.certain |= spy.last.certain;
  spy.shown |= read_ledger(spy.world);
  spy.abandoned |= has_abandoned_target(spy.world);
}

static gpointer spy_create(const SimSetup *setup) {
  spy.world = setup->world;
  return spy.engine->create(setup);
}

static gboolean spy_issue(gpointer self, const SimStep *step, GError **error) {
  take_reading();
  return spy.engine->issue(self, step, error);
}

static void spy_free(gpointer self) {
  take_reading();
  spy.engine->free(self);
}

static gboolean complain(const SimRunOptions *options, const char *complaint, Rules rules) {
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++)
    if ((rules >> rule & 1) != 0)
      g_printerr("%s on %s: %s %s\n", options->scenario->file, options->version.text,
                 sim_name_of(&sim_rule_names, rule), complaint);
  return rules != 0;
}

/* Whether a step does something other than ask the system, or wait for it. */
static gboolean has_faults(const SimScenario *scenario) {
  SIM_EACH (step, scenario->steps)
    if (!sim_verb_is_for_system(step->verb) && step->verb != SIM_VERB_EXPECT &&
        step->verb != SIM_VERB_WRITE && step->verb != SIM_VERB_WAIT)
      return TRUE;
  return scenario->fixture.file != NULL;
}

static gboolean has_kept_fault(const SimScenario *scenario) {
  SIM_EACH (step, scenario->steps)
    if (step->keep)
      return TRUE;
  return FALSE;
}

/* Swarm's targets name no task, so in a table one that has leaked looks like any other. */
static gboolean leaks_visibly(const SimSystem *system, const SimResult *result) {
  SIM_EACH (mount, result->mounts)
    if (g_str_has_prefix(mount->path, "published/"))
      SIM_EACH (leak, result->violations)
        if (leak->rule == SIM_RULE_LEAKED_MOUNT && g_strcmp0(leak->volume, mount->volume) == 0)
          return FALSE;
  return !system->keeps_volumes_mounted;
}

/* Fits the rules that a table can show into an exit status. */
static int summarise(Rules rules) {
  static const Rules shown[] = {RULE(WRONG_VOLUME), RULE(PATH_COLLISION), RULE(DOUBLE_STAGING),
                                RULE(LEAKED_MOUNT)};
  int bits = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
    bits |= (rules & shown[i]) != 0 ? 1 << i : 0;
  return bits;
}

static int run_and_compare(SimFuseLink *link, gpointer data) {
  SimRunOptions options = *(const SimRunOptions *)data;
  SimEngine engine = *options.system->model;
  spy.engine = options.system->model;
  engine.create = spy_create;
  engine.issue = spy_issue;
  engine.free = spy_free;
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  options.engine = &engine;
  options.stacks = stacks;
  options.fuse = link;
  g_autoptr(SimResult) result = sim_run(&options);
  g_assert_cmpint(result->status, !=, SIM_STATUS_ERROR);

  Rules broken = 0;
  SIM_EACH (violation, result->violations)
    broken |= (Rules)1 << violation->rule;
  Rules lasting = spy.shown | RULE(DOUBLE_STAGING);
  Rules at_end = leaks_visibly(options.system, result) ? RULE(LEAKED_MOUNT) : 0;
  Rules excused = has_kept_fault(options.scenario) ? RULE(LEAKED_MOUNT) : 0;
  /* A target that shows the wrong volume may be the only sign of a rule that it is a case of. */
  excused |= (broken & RULE(PATH_COLLISION)) != 0 ? RULE(WRONG_VOLUME) : 0;

  gboolean wrong = complain(&options, "was missed", broken & lasting & ~spy.ever.found);
  wrong |= complain(&options, "was missed at the end", broken & at_end & ~spy.last.found);
  wrong |= complain(&options, "was found at the end, but not broken",
                    (spy.last.found | spy.last.bare) & ~broken & ~excused);
  wrong |= complain(&options, "was called certain, but not broken",
                    spy.ever.certain & ~broken & ~excused & ~RULE(LEAKED_MOUNT));
  if (broken == 0 && !has_faults(options.scenario))
    wrong |= complain(&options, "was found in a healthy run",
                      (spy.ever.found & ~(spy.abandoned ? RULE(LEAKED_MOUNT) : 0)) | spy.ever.bare);
  return wrong ? DISAGREED : summarise(spy.ever.found & broken);
}

/* Some run has to break, and be diagnosed with, each of `expected`. */
static void round_trip(const char *name, Rules expected) {
  int found = 0;
  test_need_sandbox();
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, name);
  for (guint i = 0; i < library->len; i++) {
    SimScenario scenario = *(const SimScenario *)library->pdata[i];
    scenario.allow.len = 0;
    SIM_EACH (version, scenario.versions) {
      SimRunOptions options = {.scenario = &scenario,
                               .system = sim_all_systems_find(name),
                               .driver = &sim_simulated_driver,
                               .version = *version,
                               .timeout = SIM_FOREVER};
      if (!sim_range_contains(scenario.requires, version))
        continue;
      g_autoptr(SimSandbox) sandbox =
          sim_sandbox_start(&(SimSandboxOptions){0}, run_and_compare, &options, NULL);
      int status = -1;
      cr_expect(sandbox != NULL && sim_sandbox_wait(sandbox, &status, NULL) && status < DISAGREED,
                "%s on %s", scenario.file, version->text);
      found |= status;
    }
  }
  cr_expect_eq(found & summarise(expected), summarise(expected), "%s: only %#x", name, found);
}

Test(round_trip, nomad) {
  round_trip("nomad",
             RULE(WRONG_VOLUME) | RULE(PATH_COLLISION) | RULE(DOUBLE_STAGING) | RULE(LEAKED_MOUNT));
}

Test(round_trip, swarm) {
  round_trip("swarm", RULE(LEAKED_MOUNT));
}

Test(round_trip, mesos) {
  round_trip("mesos", 0);
}

#include "diagnose/diagnose.h"

#include "base/queue.h"

typedef struct {
  const SimEvidence *evidence;
  const SimDiagnoseOptions *options;
  const SimModelRunner *runner;
  SimCauseFinder *causes;
  SimDiagnosis *diagnosis;
  guint n_modelled;
} Work;

static void read_layout(const SimNodeMounts *node, SimNodeRelease *release) {
  gboolean namespaced = FALSE;
  SIM_EACH_LINK (SimPluginRoot, root, node->roots)
    SIM_EACH_LINK (SimCsiMount, mount, root->all) {
      const SimMountPlace *place = mount->empty != NULL ? mount->empty : &mount->place;
      namespaced |= place->namespace != NULL;
      if (place->pattern->legacy_release != NULL)
        sim_version_parse(place->pattern->legacy_release, &release->legacy, NULL);
    }
  if (!namespaced && sim_version_is_set(&release->legacy))
    release->likeliest = release->legacy;
  SIM_EACH (pattern, node->system->layout->patterns)
    if (namespaced && !sim_version_is_set(&release->legacy) && pattern->legacy_release != NULL)
      sim_version_parse(pattern->legacy_release, &release->not_before, NULL);
}

/* The node's own, or else the one that all the nodes on record run. */
static const char *recorded_release(const SimEvidence *evidence, const SimNodeMounts *node) {
  GHashTable *releases = evidence->records->releases;
  if (node != NULL && node->id != NULL)
    return g_hash_table_lookup(releases, node->id);
  g_autoptr(GList) all = g_hash_table_get_values(releases);
  for (const GList *link = all; link != NULL; link = link->next)
    if (link->data != all->data)
      return NULL;
  return all != NULL ? all->data : NULL;
}

static SimNodeRelease find_release(const Work *work, const SimSystem *system,
                                   const SimNodeMounts *node) {
  SimNodeRelease release = {0};
  sim_version_parse(system->dialect->newest, &release.likeliest, NULL);
  if (node != NULL)
    read_layout(node, &release);
  const char *text = work->evidence->records_layout == system->layout
                         ? recorded_release(work->evidence, node)
                         : NULL;
  SimVersion version = work->options->target;
  release.known = work->options->target_system == system ||
                  (text != NULL && sim_version_parse(text, &version, NULL) &&
                   sim_range_contains(system->dialect->releases, &version));
  if (release.known)
    release.likeliest = version;
  return release;
}

static int compare_findings(gconstpointer left, gconstpointer right) {
  const SimMountFinding *a = *(const SimMountFinding *const *)left;
  const SimMountFinding *b = *(const SimMountFinding *const *)right;
  return a->certain != b->certain ? b->certain - a->certain : (int)a->state - (int)b->state;
}

static int compare_versions(gconstpointer a, gconstpointer b) {
  return sim_version_compare(a, b);
}

/* The releases that fix a possible cause, oldest first, and then the newest. */
static GArray *list_upgrades(const SimNodeDiagnosis *node) {
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(SimVersion));
  SIM_EACH (explained, node->findings)
    SIM_EACH (cause, explained->causes)
      g_array_append_val(all, cause->fix.first_public);
  SimVersion newest;
  if (sim_version_parse(node->system->dialect->newest, &newest, NULL))
    g_array_append_val(all, newest);
  g_array_sort(all, compare_versions);

  GArray *upgrades = g_array_new(FALSE, FALSE, sizeof(SimVersion));
  const SimVersion *last = &node->release.likeliest;
  for (guint i = 0; i < all->len; i++) {
    const SimVersion *version = &g_array_index(all, SimVersion, i);
    if (sim_version_compare(version, last) > 0) {
      g_array_append_vals(upgrades, version, 1);
      last = version;
    }
  }
  return upgrades;
}

static void find_ways_out(Work *work, SimNodeDiagnosis *node) {
  SimArena *arena = work->evidence->arena;
  const SimModelState *state = sim_model_state_new(work->evidence, node->mounts,
                                                   &node->release.likeliest, &node->no_ways_out);
  if (state == NULL)
    return;
  node->stem =
      work->n_modelled++ == 0 ? "node" : sim_arena_printf(arena, "node-%u", work->n_modelled);
  g_autoptr(GArray) upgrades = list_upgrades(node);
  g_autoptr(GError) error = NULL;
  node->ways_out =
      sim_ways_out_find(arena, work->runner, state, upgrades,
                        sim_arena_printf(arena, SIM_STATE_FIXTURE, node->stem), &error);
  if (node->ways_out == NULL)
    node->no_ways_out = sim_arena_printf(arena, "The model cannot start from this state: %.*s",
                                         (int)strcspn(error->message, "\n"), error->message);
}

static SimNodeDiagnosis *add_node(const Work *work, const SimSystem *system,
                                  const SimNodeMounts *mounts, GPtrArray *findings) {
  SimArena *arena = work->evidence->arena;
  SimNodeDiagnosis *node = sim_arena_array(arena, SimNodeDiagnosis, 1);
  *node = (SimNodeDiagnosis){system,
                             mounts,
                             find_release(work, system, mounts),
                             {sim_arena_array(arena, SimExplainedFinding, findings->len)}};
  g_ptr_array_sort(findings, compare_findings);
  for (guint i = 0; i < findings->len; i++) {
    const SimMountFinding *finding = findings->pdata[i];
    SimExplainedFinding *explained = &node->findings.items[node->findings.len++];
    explained->finding = finding;
    if (work->causes != NULL)
      explained->causes = sim_cause_finder_find(work->causes, system, &node->release, finding);
    *(finding->certain ? &work->diagnosis->n_certain : &work->diagnosis->n_likely) += 1;
  }
  sim_queue_append(arena, &work->diagnosis->nodes, node);
  return node;
}

static gboolean has_mount_at_fault(const SimNodeDiagnosis *node) {
  SIM_EACH (explained, node->findings)
    if (explained->finding->mounts.length > 0)
      return TRUE;
  return FALSE;
}

static void diagnose_node(Work *work, SimNodeMounts *mounts) {
  g_autoptr(GPtrArray) findings = g_ptr_array_new();
  sim_check_mounts(work->evidence, mounts, findings);
  SimNodeDiagnosis *node = add_node(work, mounts->system, mounts, findings);
  if (mounts->system->layout->model_path != NULL && work->options->driver != NULL &&
      (has_mount_at_fault(node) || work->options->model_healthy))
    find_ways_out(work, node);
}

static void diagnose_records(const Work *work) {
  g_autoptr(GPtrArray) findings = g_ptr_array_new();
  sim_check_claims(work->evidence, findings);
  for (const SimSystem *const *system = work->options->systems; *system != NULL; system++)
    if (findings->len > 0 && (*system)->layout == work->evidence->records_layout)
      add_node(work, *system, NULL, findings);
}

SimEvidence *sim_diagnose_new_evidence(const SimSystem *const *systems) {
  SimEvidence *evidence = sim_evidence_new();
  for (; *systems != NULL; systems++)
    if ((*systems)->layout != NULL)
      sim_evidence_add_layout(evidence, (*systems)->layout);
  return evidence;
}

SimDiagnosis *sim_diagnose(const SimEvidence *evidence, const SimDiagnoseOptions *options) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  SimModelRunner runner = {options->driver, stacks};
  g_autoptr(SimCauseFinder) causes =
      options->catalog != NULL ? sim_cause_finder_new(evidence, options->catalog, &runner) : NULL;
  Work work = {evidence, options, &runner, causes,
               sim_arena_array(evidence->arena, SimDiagnosis, 1)};
  work.diagnosis->evidence = evidence;

  GQueue nodes = G_QUEUE_INIT;
  SIM_EACH_LINK (SimMountTable, table, evidence->tables)
    sim_node_mounts_find(evidence, options->systems, table, &nodes);
  SIM_EACH_LINK (SimNodeMounts, mounts, nodes)
    diagnose_node(&work, mounts);
  diagnose_records(&work);
  return work.diagnosis;
}

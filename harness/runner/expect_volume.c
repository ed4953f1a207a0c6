/* Expectations about a volume: its claims, its attachments, and what the system says of it. */
#include "runner/expect.h"
#include "world/node.h"
#include "world/volume.h"

static void add_item(GString *list, const char *item, SimClaimState state) {
  g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", item);
  if (state != SIM_CLAIM_NONE)
    g_string_append_printf(list, ": %s", sim_name_of(&sim_claim_state_names, state));
}

static gboolean entry_covers(const SimClaimEntry *entry, const SimClaim *claim) {
  return sim_job_ref_covers(&entry->job, claim->alloc) &&
         (entry->state == SIM_CLAIM_NONE || entry->state == claim->state);
}

/* Adds the claims that the entry covers to the set, and returns whether there are any. */
static gboolean add_covered(const SimVolume *volume, const SimClaimEntry *entry, GHashTable *set) {
  const GPtrArray *places = sim_world_job(volume->world, entry->job.spec)->places;
  gboolean any = FALSE;
  for (guint index = 0; index < places->len; index++)
    for (const SimAlloc *alloc = places->pdata[index]; alloc != NULL; alloc = alloc->previous)
      SIM_EACH_LINK (SimClaim, claim, alloc->claims)
        if (claim->volume == volume && entry_covers(entry, claim)) {
          g_hash_table_add(set, claim);
          any = TRUE;
        }
  return any;
}

static char *check_claims(const SimVolume *volume, const SimExpect *expect) {
  gboolean same = TRUE;
  g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) expected = g_string_new(NULL);
  SIM_EACH (entry, expect->claims) {
    same = same && add_covered(volume, entry, listed);
    add_item(expected, entry->job.spec->name, entry->state);
  }
  g_autoptr(GString) found = g_string_new(NULL);
  SIM_EACH_LINK (SimClaim, claim, volume->claims) {
    same = same && g_hash_table_contains(listed, claim);
    add_item(found, claim->alloc->name, claim->state);
  }
  return same ? NULL
              : g_strdup_printf("volume %s should have the claims [%s], but has [%s]",
                                volume->spec->ref, expected->str, found->str);
}

static int compare_nodes(gconstpointer a, gconstpointer b) {
  return (int)((const SimNodeSpec *)a)->index - (int)((const SimNodeSpec *)b)->index;
}

/* Lists a tree's keys, which are SimNodeSpec. */
static GString *name_nodes(GTree *nodes) {
  GString *names = g_string_new(NULL);
  for (GTreeNode *at = g_tree_node_first(nodes); at != NULL; at = g_tree_node_next(at))
    add_item(names, ((const SimNodeSpec *)g_tree_node_key(at))->name, SIM_CLAIM_NONE);
  return names;
}

static char *check_attached(const SimVolume *volume, SimNodeRefs nodes) {
  g_autoptr(GTree) listed = g_tree_new(compare_nodes);
  SIM_EACH (node, nodes)
    g_tree_insert(listed, (gpointer)*node, NULL);
  g_autoptr(GTree) attached = g_tree_new(compare_nodes);
  SIM_EACH_LINK (SimVolumeOnNode, on_node, volume->actual->on_nodes)
    if (on_node->attached)
      g_tree_insert(attached, (gpointer)on_node->node->spec, NULL);

  g_autoptr(GString) expected = name_nodes(listed);
  g_autoptr(GString) found = name_nodes(attached);
  return g_string_equal(expected, found)
             ? NULL
             : g_strdup_printf("volume %s should be attached to [%s], but is attached to [%s]",
                               volume->spec->ref, expected->str, found->str);
}

static char *check_facts(const SimVolume *volume, SimMap facts) {
  SIM_EACH (fact, facts) {
    const char *value = sim_volume_fact(volume, fact->key);
    if (!sim_same_name(value, fact->value))
      return g_strdup_printf("the %s of volume %s should be %s, but is %s", fact->key,
                             volume->spec->ref, fact->value, value);
  }
  return NULL;
}

char *sim_expect_volume(SimRunner *runner, const SimStep *step) {
  const SimExpect *expect = step->expect;
  const SimVolume *volume = sim_world_volume(runner->world, step->select.volume);
  if (expect->exists != SIM_UNSET && volume->actual->exists != (expect->exists == SIM_YES))
    return g_strdup_printf(volume->actual->exists
                               ? "volume %s should be gone from the storage backend, but exists"
                               : "volume %s should exist in the storage backend, but does not",
                           volume->spec->ref);

  char *mismatch = expect->claims.given ? check_claims(volume, expect) : NULL;
  if (mismatch == NULL && expect->attached.given)
    mismatch = check_attached(volume, expect->attached);
  return mismatch != NULL ? mismatch : check_facts(volume, expect->facts);
}

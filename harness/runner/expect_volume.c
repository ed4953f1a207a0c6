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

static gboolean is_listed(const SimExpect *expect, const SimClaim *claim) {
  SIM_EACH (entry, expect->claims)
    if (entry_covers(entry, claim))
      return TRUE;
  return FALSE;
}

static gboolean is_held(const SimVolume *volume, const SimClaimEntry *entry) {
  SIM_EACH_LINK (SimClaim, claim, volume->claims)
    if (entry_covers(entry, claim))
      return TRUE;
  return FALSE;
}

static char *check_claims(const SimVolume *volume, const SimExpect *expect) {
  gboolean same = TRUE;
  g_autoptr(GString) expected = g_string_new(NULL);
  SIM_EACH (entry, expect->claims) {
    same = same && is_held(volume, entry);
    add_item(expected, entry->job.spec->name, entry->state);
  }
  g_autoptr(GString) found = g_string_new(NULL);
  SIM_EACH_LINK (SimClaim, claim, volume->claims) {
    same = same && is_listed(expect, claim);
    add_item(found, claim->alloc->name, claim->state);
  }
  return same ? NULL
              : g_strdup_printf("volume %s should have the claims [%s], but has [%s]",
                                volume->spec->ref, expected->str, found->str);
}

static gboolean lists_node(SimNodeRefs nodes, const SimNode *node) {
  SIM_EACH (listed, nodes)
    if ((*listed)->index == node->spec->index)
      return TRUE;
  return FALSE;
}

static char *check_attached(const SimVolume *volume, SimNodeRefs nodes) {
  g_autoptr(GString) expected = g_string_new(NULL);
  g_autoptr(GString) found = g_string_new(NULL);
  SIM_EACH (node, volume->world->nodes) {
    const SimPresence *presence = sim_backing_find_presence(volume->actual, node);
    if (lists_node(nodes, node))
      add_item(expected, node->name, SIM_CLAIM_NONE);
    if (presence != NULL && presence->attached)
      add_item(found, node->name, SIM_CLAIM_NONE);
  }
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

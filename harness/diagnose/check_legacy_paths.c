/* Staging paths without a namespace. The first volume with that ID is staged there, and the users
 * of its namesakes are given it too. */
#include "diagnose/check.h"

static gboolean is_of_a_word(char c) {
  return g_ascii_isalnum(c) || c == '-';
}

/* Whether `text` has `word` with no letter, digit or dash on either side. */
static gboolean has_word(const char *text, const char *word) {
  for (const char *at = text; at != NULL && (at = strstr(at, word)) != NULL; at++) {
    if ((at == text || !is_of_a_word(at[-1])) && !is_of_a_word(at[strlen(word)]))
      return TRUE;
  }
  return FALSE;
}

/* Many drivers put a volume's external ID in its directory or its source. Returns the namespace of
 * the only namesake whose ID is there, or NULL. */
static const char *find_named_owner(const SimCheck *check, const SimCsiMount *stage) {
  const GQueue *namesakes =
      check->records != NULL ? g_hash_table_lookup(check->records->namesakes, stage->place.volume)
                             : NULL;
  if (namesakes == NULL || namesakes->length < 2)
    return NULL;
  const char *owner = NULL;
  SIM_EACH_LINK (SimRecordedVolume, volume, *namesakes) {
    const char *id = volume->external_id;
    if (id == NULL)
      return NULL;
    if (!has_word(stage->place.inner, id) && !has_word(stage->row->directory, id) &&
        !has_word(stage->row->source, id))
      continue;
    if (owner != NULL)
      return NULL;
    owner = volume->namespace;
  }
  return owner;
}

static SimCsiMount *first_with_namespace(const SimCsiMount *stage) {
  SIM_EACH_LINK (SimCsiMount, target, stage->targets)
    if (target->namespace != NULL)
      return target;
  return NULL;
}

static gboolean is_intruder(const SimCheck *check, const SimCsiMount *stage,
                            const SimCsiMount *target) {
  return target->namespace != NULL && target->namespace != stage->namespace &&
         sim_check_backends(check, stage, target) != SIM_BACKENDS_SAME;
}

/* `first` is the target from which the stage's owner was guessed, or NULL if that is known. */
static void report_intruder(const SimCheck *check, SimCsiMount *stage, const SimCsiMount *first,
                            SimCsiMount *target) {
  SimArena *arena = check->arena;
  const char *asked = sim_csi_mount_volume(arena, target);
  const char *shown = sim_csi_mount_volume(arena, stage);
  const char *reason = first != NULL ? sim_arena_printf(arena, ", which %s mounted first",
                                                        sim_check_user(check, first))
                                     : "";
  SimMountFinding *finding = sim_check_report(check, SIM_STATE_SHARED_PATH, SIM_RULE_WRONG_VOLUME,
                                              "%s asked for volume %s, but %s shows volume %s%s",
                                              sim_check_user(check, target), asked,
                                              sim_csi_mount_path(arena, target), shown, reason);
  if (sim_check_backends(check, stage, target) == SIM_BACKENDS_UNKNOWN)
    sim_check_doubt(check, finding,
                    "Add both volumes%s. No harm is done if they have one external ID.",
                    sim_check_command(check, check->layout->volume_command));
  else if (first != NULL)
    finding->settle = "One of the two has the other's data for certain. Which one is told from the "
                      "order of the mounts, so look at the files before you act.";
  sim_check_blame(check, finding, target, sim_arena_printf(arena, "not %s", asked));
}

static gboolean check_known_namespaces(const SimCheck *check, SimCsiMount *stage) {
  const char *owner = find_named_owner(check, stage);
  const SimCsiMount *first = owner == NULL ? first_with_namespace(stage) : NULL;
  stage->namespace = first != NULL ? first->namespace : owner;

  SimMountFinding *collision = NULL;
  SIM_EACH_LINK (SimCsiMount, target, stage->targets) {
    if (!is_intruder(check, stage, target))
      continue;
    if (!sim_csi_mount_is_abandoned(target))
      report_intruder(check, stage, first, target);
    if (collision != NULL)
      continue;
    collision = sim_check_report(
        check, SIM_STATE_SHARED_PATH, SIM_RULE_PATH_COLLISION,
        "volumes %s and %s share the staging path %s, which leaves out the namespace",
        sim_csi_mount_volume(check->arena, stage), sim_csi_mount_volume(check->arena, target),
        stage->place.path);
    sim_check_involve(check, collision, stage);
  }
  if (collision != NULL)
    SIM_EACH_LINK (SimCsiMount, target, stage->targets)
      sim_check_involve(check, collision, target);
  return collision != NULL;
}

static gboolean admits_one_user(const SimMountPlace *place) {
  return place->access == SIM_ACCESS_SINGLE_NODE_WRITER ||
         place->access == SIM_ACCESS_SINGLE_NODE_READER_ONLY ||
         (place->access == SIM_ACCESS_MULTI_NODE_SINGLE_WRITER && !place->read_only);
}

/* Why several users are unlikely to be of one volume, as a clause; or NULL. */
static const char *find_suspicion(const SimCheck *check, const SimCsiMount *stage) {
  if (admits_one_user(&stage->place))
    return "its mode admits only one";
  const GQueue *namesakes =
      check->records != NULL ? g_hash_table_lookup(check->records->namesakes, stage->place.volume)
                             : NULL;
  return namesakes != NULL && namesakes->length > 1 ? "several namespaces have that ID" : NULL;
}

static void check_unknown_namespaces(const SimCheck *check, SimCsiMount *stage) {
  g_autoptr(GPtrArray) users = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  gboolean unknown = FALSE;
  SIM_EACH_LINK (SimCsiMount, target, stage->targets)
    if (!sim_csi_mount_is_abandoned(target) &&
        g_hash_table_add(seen, (gpointer)target->place.user)) {
      g_ptr_array_add(users, target);
      unknown |= target->namespace == NULL;
    }
  const char *suspicion = find_suspicion(check, stage);
  if (users->len < 2 || !unknown || suspicion == NULL)
    return;

  const SimCsiMount *first = users->pdata[0];
  SimMountFinding *finding = sim_check_report(
      check, SIM_STATE_SHARED_PATH, SIM_RULE_PATH_COLLISION,
      "%u %ss use %s, though %s. That path leaves out the namespace, so if theirs differ, all have "
      "the data of the one that came first: %s",
      users->len, check->layout->user_noun, stage->place.path, suspicion,
      sim_check_user(check, first));
  sim_check_doubt(check, finding, "Add the %ss%s, whose namespaces decide it.",
                  check->layout->user_noun, sim_check_command(check, check->layout->users_command));
  stage->namespace = first->namespace;
  sim_check_involve(check, finding, stage);
  for (guint i = 0; i < users->len; i++) {
    SimCsiMount *target = users->pdata[i];
    if (i > 0 && (target->namespace == NULL || first->namespace == NULL))
      sim_check_blame(check, finding, target, "collision");
    else
      sim_check_involve(check, finding, target);
  }
}

void sim_check_legacy_paths(const SimCheck *check, const SimPluginRoot *root) {
  SIM_EACH_LINK (SimCsiMount, stage, root->stages)
    if (sim_csi_mount_is_legacy(stage) && !check_known_namespaces(check, stage))
      check_unknown_namespaces(check, stage);
}

#include "runner/affected.h"

struct SimAffected {
  gboolean everything;
  GHashTable *volumes; /* Their external IDs. */
  GHashTable *jobs;    /* Their names. */
};

static void add(GHashTable *set, const char *name) {
  if (name != NULL && name[0] != '\0')
    g_hash_table_add(set, (gpointer)name);
}

static gboolean has(GHashTable *set, const char *name) {
  return name != NULL && g_hash_table_contains(set, name);
}

static void add_cause(SimAffected *affected, SimMap uses, const SimViolation *cause) {
  affected->everything |= cause->volume == NULL && cause->job == NULL;
  add(affected->volumes, cause->volume);
  add(affected->volumes, cause->other_volume);
  add(affected->jobs, cause->job);
  SIM_EACH (use, uses)
    if (cause->volume == NULL && g_strcmp0(use->key, cause->job) == 0)
      add(affected->volumes, use->value);
}

SimAffected *sim_affected_new(const SimResult *result, const GPtrArray *causes) {
  SimAffected *affected = g_new(SimAffected, 1);
  *affected = (SimAffected){FALSE, g_hash_table_new(g_str_hash, g_str_equal),
                            g_hash_table_new(g_str_hash, g_str_equal)};
  for (guint i = 0; i < causes->len; i++)
    add_cause(affected, result->uses, causes->pdata[i]);

  SIM_EACH (use, result->uses)
    if (has(affected->volumes, use->value))
      add(affected->jobs, use->key);
  SIM_EACH (use, result->uses)
    if (has(affected->jobs, use->key))
      add(affected->volumes, use->value);

  gboolean has_every_volume = TRUE;
  SIM_EACH (use, result->uses)
    has_every_volume = has_every_volume && has(affected->volumes, use->value);
  affected->everything |= has_every_volume;
  return affected;
}

void sim_affected_free(SimAffected *affected) {
  g_hash_table_unref(affected->volumes);
  g_hash_table_unref(affected->jobs);
  g_free(affected);
}

gboolean sim_affected_covers(const SimAffected *affected, const SimViolation *violation) {
  return affected->everything || has(affected->volumes, violation->volume) ||
         has(affected->volumes, violation->other_volume) || has(affected->jobs, violation->job);
}

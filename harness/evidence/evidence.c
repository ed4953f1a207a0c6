#include "evidence/evidence.h"

SimEvidence *sim_evidence_new(void) {
  SimArena *arena = sim_arena_new();
  SimEvidence *evidence = g_new(SimEvidence, 1);
  *evidence = (SimEvidence){
      .arena = arena,
      .layouts = g_ptr_array_new(),
      .matchers = g_ptr_array_new_with_free_func((GDestroyNotify)sim_path_matcher_free),
      .records = sim_cluster_records_new(arena),
  };
  return evidence;
}

void sim_evidence_free(SimEvidence *evidence) {
  if (evidence == NULL)
    return;
  sim_cluster_records_free(evidence->records);
  g_ptr_array_unref(evidence->matchers);
  g_ptr_array_unref(evidence->layouts);
  sim_arena_free(evidence->arena);
  g_free(evidence);
}

void sim_evidence_add_layout(SimEvidence *evidence, const SimLayout *layout) {
  g_ptr_array_add(evidence->layouts, (gpointer)layout);
  g_ptr_array_add(evidence->matchers, sim_path_matcher_new(layout));
}

const SimLayout *sim_evidence_match(const SimEvidence *evidence, const char *path,
                                    SimMountPlace *out) {
  for (guint i = 0; i < evidence->layouts->len; i++)
    if (sim_path_matcher_match(evidence->matchers->pdata[i], evidence->arena, path, out))
      return evidence->layouts->pdata[i];
  return NULL;
}

#include "sample.h"

#include <criterion/criterion.h>

#include "systems/all.h"

SimEvidence *test_read_evidence(const char *text) {
  SimEvidence *evidence = sim_diagnose_new_evidence(sim_all_systems());
  g_autoptr(GError) error = NULL;
  if (!sim_evidence_read(evidence, "pasted", text, strlen(text), &error))
    cr_assert_fail("%s", error->message);
  return evidence;
}

char *test_findings(const SimEvidence *evidence) {
  GQueue nodes = G_QUEUE_INIT;
  SIM_EACH_LINK (SimMountTable, table, evidence->tables)
    sim_node_mounts_find(evidence, sim_all_systems(), table, &nodes);
  g_autoptr(GPtrArray) findings = g_ptr_array_new();
  SIM_EACH_LINK (SimNodeMounts, node, nodes)
    sim_check_mounts(evidence, node, findings);
  sim_check_claims(evidence, findings);

  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < findings->len; i++) {
    const SimMountFinding *finding = findings->pdata[i];
    cr_expect(finding->certain || finding->settle != NULL, "%s", finding->message);
    g_ptr_array_add(words, g_strconcat(sim_name_of(&sim_rule_names, finding->rule),
                                       finding->certain ? "" : "?", NULL));
  }
  g_ptr_array_sort(words, sim_compare_strings);
  g_ptr_array_add(words, NULL);
  return g_strjoinv(" ", (GStrv)words->pdata);
}

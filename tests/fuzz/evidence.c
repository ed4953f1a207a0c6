/* Any bytes must give either a tidy error, or a diagnosis that can be written. */
#include "base/error.h"
#include "diagnose/diagnose.h"
#include "systems/all.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t len) {
  g_autoptr(SimEvidence) evidence = sim_diagnose_new_evidence(sim_all_systems());
  g_autoptr(GError) error = NULL;
  if (!sim_evidence_read(evidence, "pasted", (const char *)bytes, len, &error)) {
    g_assert_error(error, SIM_ERROR, SIM_ERROR_INVALID);
    g_assert_true(g_str_has_prefix(error->message, "pasted:"));
    return 0;
  }

  SimDiagnoseOptions options = {.systems = sim_all_systems()};
  const SimDiagnosis *diagnosis = sim_diagnose(evidence, &options);
  g_autoptr(GString) out = g_string_new(NULL);
  sim_diagnosis_write_text(out, diagnosis, FALSE, TRUE);
  g_assert_null(strchr(out->str, '\033'));
  sim_diagnosis_write_json(out, diagnosis);
  g_assert_true(g_utf8_validate(out->str, (gssize)out->len, NULL));
  return 0;
}

#include <criterion/criterion.h>
#include <sys/mman.h>
#include <unistd.h>

#include "batch/suite.h"
#include "batch/wire.h"
#include "plugin/simulated/simulated.h"
#include "report/report.h"
#include "runner/run.h"
#include "systems/all.h"

static GByteArray *read_back(int fd) {
  GByteArray *stream = g_byte_array_new();
  g_byte_array_set_size(stream, (guint)lseek(fd, 0, SEEK_CUR));
  cr_assert_eq(pread(fd, stream->data, stream->len, 0), (gssize)stream->len);
  close(fd);
  return stream;
}

static GHashTable *new_logs(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static char *as_reports(const SimScenario *scenario, SimResult *result) {
  SimRecord record = {scenario, scenario->versions.items[0], "model", SIM_DISK_MEMORY, result};
  GString *text = g_string_new(NULL);
  sim_report_json(text, (SimRecords){&record, 1});
  sim_report_html(text, (SimRecords){&record, 1});
  return g_string_free(text, FALSE);
}

Test(wire, every_library_result_reports_the_same_after_the_trip) {
  g_autoptr(SimSuite) suite =
      sim_suite_load(sim_all_dialects(), (const char *[]){SOURCE_DIR "/scenarios", NULL}, NULL);
  cr_assert_not_null(suite);
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  SIM_EACH (each, suite->scenarios) {
    const SimScenario *scenario = *each;
    if (sim_all_systems_find(scenario->dialect->name)->model == NULL)
      continue;
    g_autoptr(SimResult) sent = sim_run(&(SimRunOptions){
        .scenario = scenario,
        .system = sim_all_systems_find(scenario->dialect->name),
        .driver = &sim_simulated_driver,
        .engine = sim_all_systems_find(scenario->dialect->name)->model,
        .version = scenario->versions.items[0],
        .seed = 3,
        .timeout = SIM_FOREVER,
        .stacks = stacks,
    });
    int fd = memfd_create("wire", 0);
    cr_assert(sim_wire_send_result(fd, sent, NULL));
    g_autoptr(GByteArray) stream = read_back(fd);
    g_autoptr(SimResult) received = sim_wire_receive(stream, NULL);
    g_autofree char *before = as_reports(scenario, sent);
    g_autofree char *after = as_reports(scenario, received);
    cr_expect(g_str_equal(before, after), "%s changed on the way", scenario->file);
  }
}

Test(wire, the_last_whole_result_counts) {
  g_autoptr(SimResult) first = sim_result_new(SIM_STATUS_PASSED, NULL);
  g_autoptr(SimResult) second = sim_result_new(SIM_STATUS_FAILED, "not UTF-8: \xff");
  g_autoptr(GBytes) log = g_bytes_new_static("a\0b", 3);
  int fd = memfd_create("wire", 0);
  cr_assert(sim_wire_send_result(fd, first, NULL) && sim_wire_send_log(fd, "n1.log", log, NULL));
  off_t second_starts = lseek(fd, 0, SEEK_CUR);
  cr_assert(sim_wire_send_result(fd, second, NULL));
  g_autoptr(GByteArray) stream = read_back(fd);

  g_autoptr(GHashTable) logs = new_logs();
  g_autoptr(SimResult) whole = sim_wire_receive(stream, logs);
  cr_expect_str_eq(whole->reason, second->reason);
  cr_expect(g_bytes_equal(g_hash_table_lookup(logs, "n1.log"), log));

  while (stream->len > second_starts) {
    g_byte_array_set_size(stream, stream->len - 1);
    g_autoptr(SimResult) cut = sim_wire_receive(stream, logs);
    cr_expect(cut->status == SIM_STATUS_PASSED && cut->reason == NULL);
  }
}

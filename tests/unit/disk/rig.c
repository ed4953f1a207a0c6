#include "rig.h"

#include "base/list.h"
#include "support/sandboxed.h"

typedef struct {
  Rig rig;
  RigFunc func;
} Job;

static void run_job(gpointer data) {
  Job *job = data;
  job->func(&job->rig);
}

void rig_run(SimFuseLink *link, SimClock clock, RigFunc func, gpointer data) {
  GError *error = NULL;
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, clock, 0);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, link, &error);
  g_assert_no_error(error);
  g_autoptr(SimScope) scope = sim_scope_new(sched);
  Job job = {{sched, scope, disk, .data = data}, func};
  for (guint i = 0; i < 2; i++) {
    job.rig.roots[i] = sim_disk_add_root(disk, i == 0 ? "n1" : "n2", &error);
    g_assert_no_error(error);
    job.rig.volumes[i] = sim_disk_add_contents(disk, &error);
    g_assert_no_error(error);
  }
  sim_sched_run(sched, run_job, &job, SIM_FOREVER, &error);
  g_assert_no_error(error);
}

typedef struct {
  SimClock clock;
  RigFunc func;
} Order;

static int run_order(SimFuseLink *link, gpointer data) {
  const Order *order = data;
  rig_run(link, order->clock, order->func, NULL);
  return 0;
}

void rig_run_sandboxed(SimClock clock, RigFunc func) {
  test_run_sandboxed(&(SimSandboxOptions){0}, run_order, &(Order){clock, func});
}

void rig_stage(Rig *rig, guint root, guint volume, const char *path) {
  assert_ok(sim_root_mkdir_all(rig->roots[root], path, 0755));
  assert_ok(sim_root_mount(rig->roots[root], rig->volumes[volume], NULL, path, FALSE));
}

guint rig_break(Rig *rig, SimDiskFault fault) {
  guint id = 0;
  fault.ops = fault.ops != 0 ? fault.ops : FUSEFS_ALL_OPS;
  g_assert_true(sim_disk_break(rig->disk, &fault, &id, NULL));
  return id;
}

void rig_heal(Rig *rig, guint fault) {
  g_assert_true(sim_disk_heal(rig->disk, fault, NULL));
}

char *rig_read(SimRoot *root, const char *path) {
  char *text = NULL;
  int errnum = sim_root_read(root, path, &text);
  return errnum == 0 ? text : g_strdup(strerrorname_np(errnum));
}

char *rig_join_sorted(GPtrArray *strings) {
  g_ptr_array_sort(strings, sim_compare_strings);
  g_ptr_array_add(strings, NULL);
  return g_strjoinv(" ", (char **)strings->pdata);
}

typedef struct {
  const Rig *rig;
  GPtrArray *lines;
} Listing;

static void note_mount(SimRoot *root, const char *path, SimContents *contents, gpointer data) {
  Listing *listing = data;
  const char *volume = contents == listing->rig->volumes[0] ? "0" : "1";
  g_ptr_array_add(listing->lines, g_strdup_printf("%d:%s=%s", root != listing->rig->roots[0], path,
                                                  contents != NULL ? volume : "-"));
}

char *rig_mounts(Rig *rig) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  g_assert_true(sim_disk_list_mounts(rig->disk, note_mount, &(Listing){rig, lines}, NULL));
  return rig_join_sorted(lines);
}

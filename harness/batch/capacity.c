#include "batch/capacity.h"

#include <sched.h>
#include <sys/resource.h>

#define REAL_RUNS_PER_CORE 12

/* Each worker costs its parent two descriptors, which later workers inherit. They must leave a run
 * most of the limit, or it would end in error. */
#define FILES_PER_JOB 8

/* g_get_num_processors() takes no notice of the affinity mask. */
guint sim_count_cores(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0)
    return g_get_num_processors();
  return (guint)CPU_COUNT(&cores);
}

/* Returns the number that follows `label` in a file, in `unit`s, or no limit if there is none. */
static guint64 read_limit(const char *path, const char *label, guint64 unit) {
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
  guint64 number = found != NULL ? g_ascii_strtoull(found + strlen(label), NULL, 10) : 0;
  return number != 0 ? number * unit : G_MAXUINT64;
}

static guint64 available_memory(void) {
  guint64 machine = read_limit("/proc/meminfo", "MemAvailable:", SIM_KIB);
  guint64 container = read_limit("/sys/fs/cgroup/memory.max", "", 1);
  return MIN(machine, container);
}

static guint64 bytes_needed(const SimTask *task) {
  const SimRealEngine *real = task->system->real;
  return real->count_processes(task->scenario) * real->bytes_per_process;
}

static guint default_jobs(SimTasks tasks) {
  guint64 largest = 0;
  SIM_EACH (task, tasks)
    if (sim_task_is_real(task) && task->obstacle == SIM_OBSTACLE_NONE)
      largest = MAX(largest, bytes_needed(task));
  guint cores = sim_count_cores();
  if (largest == 0)
    return cores;
  guint64 fit = available_memory() / largest;
  return (guint)CLAMP(fit, 1, (guint64)cores * REAL_RUNS_PER_CORE);
}

guint sim_choose_jobs(SimTasks tasks, guint wanted) {
  struct rlimit files = {RLIM_INFINITY};
  getrlimit(RLIMIT_NOFILE, &files);
  guint jobs = wanted != 0 ? wanted : default_jobs(tasks);
  return (guint)CLAMP(files.rlim_cur / FILES_PER_JOB, 1, jobs);
}

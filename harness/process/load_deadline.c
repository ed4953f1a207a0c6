#include "process/load_deadline.h"

#include <fcntl.h>
#include <unistd.h>

static gboolean thread_is_runnable(const char *tasks, const char *thread) {
  g_autofree char *path = g_build_filename(tasks, thread, "stat", NULL);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return FALSE;
  /* "PID (NAME) STATE ...", where the name is short and may hold anything. */
  char text[64] = "";
  ssize_t size = read(fd, text, sizeof text - 1);
  close(fd);
  const char *name_end = size > 0 ? strrchr(text, ')') : NULL;
  return name_end != NULL && g_str_has_prefix(name_end, ") R");
}

static gboolean process_is_runnable(const char *pid) {
  g_autofree char *tasks = g_build_filename("/proc", pid, "task", NULL);
  g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
  const char *thread = NULL;
  while (threads != NULL && (thread = g_dir_read_name(threads)) != NULL)
    if (thread_is_runnable(tasks, thread))
      return TRUE;
  return FALSE;
}

gboolean sim_sandbox_is_busy(void) {
  g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
  const char *name = NULL;
  while (processes != NULL && (name = g_dir_read_name(processes)) != NULL)
    if (g_ascii_isdigit(name[0]) && g_ascii_strtoll(name, NULL, 10) != getpid() &&
        process_is_runnable(name))
      return TRUE;
  return g_main_context_pending(NULL);
}

SimDuration sim_experienced_time(SimDuration wall) {
  return sim_sandbox_is_busy() ? wall / 10 : wall;
}

SimLoadDeadline sim_load_deadline(SimSched *sched, SimDuration duration) {
  return (SimLoadDeadline){sched, duration, sim_now(sched)};
}

gboolean sim_load_deadline_has_passed(SimLoadDeadline *deadline) {
  SimTime now = sim_now(deadline->sched);
  deadline->left -= sim_experienced_time(now - deadline->checked);
  deadline->checked = now;
  return deadline->left <= 0;
}

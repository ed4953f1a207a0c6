#include "base/process.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
  SIGNAL_STACK_SIZE = 64 * 1024,
};

/* There only in a build with LeakSanitizer. */
int __lsan_do_recoverable_leak_check(void) __attribute__((weak)); /* NOLINT: its name is given. */

int sim_write_all(int fd, gconstpointer data, gsize size) {
  for (const char *next = data; size > 0;) {
    gssize written = TEMP_FAILURE_RETRY(write(fd, next, size));
    if (written < 0)
      return errno;
    next += written;
    size -= (gsize)written;
  }
  return 0;
}

gboolean sim_has_leaked(void) {
  return __lsan_do_recoverable_leak_check != NULL && __lsan_do_recoverable_leak_check() != 0;
}

void sim_raise_file_limit(void) {
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) == 0)
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

static void exit_if_out_of_memory(void) {
  static const char message[] = "stagesim: " SIM_OUT_OF_MEMORY "\n";
  if (errno != ENOMEM) /* NOLINT(bugprone-signal-handler,cert-sig30-c): POSIX allows errno. */
    return;
  sim_write_all(STDERR_FILENO, message, sizeof message - 1);
  _exit(SIM_EXIT_OUT_OF_MEMORY);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          gpointer data) {
  exit_if_out_of_memory();
  g_log_default_handler(domain, level, message, data);
}

static void on_fatal_signal(int number) {
  exit_if_out_of_memory();
  signal(number, SIG_DFL);
  raise(number);
}

void sim_exit_when_out_of_memory(void) {
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
  /* With too little left to format its error, GLib never calls the handler: it aborts, or tries
   * again until the stack overflows. A sanitizer keeps its own handler for that. */
  signal(SIGABRT, on_fatal_signal);
  if (__lsan_do_recoverable_leak_check != NULL)
    return;
  static char stack[SIGNAL_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK},
            NULL);
}

void sim_stay_on_this_cpu(void) {
  int cpu = sched_getcpu();
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(MAX(cpu, 0), &only);
  sched_setaffinity(0, sizeof only, &only);
}

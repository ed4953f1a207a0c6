#include "disk/fault_check.h"

#include <errno.h>

#define OP(name) (1U << FUSEFS_OP_##name)

typedef struct {
  guint ops;
  guint met;
  gboolean follows; /* A final symlink. */
  gboolean creates; /* The name, if it is missing. */
  gboolean changes; /* Something, so a read-only mount refuses it. */
} Traits;

static const Traits call_traits[] = {
    [SIM_SYSCALL_LSTAT] = {OP(STAT)},
    [SIM_SYSCALL_STAT] = {OP(STAT), .follows = TRUE},
    [SIM_SYSCALL_MKDIR] = {OP(MKDIR), .creates = TRUE, .changes = TRUE},
    [SIM_SYSCALL_SYMLINK] = {OP(WRITE), .creates = TRUE, .changes = TRUE},
    [SIM_SYSCALL_REMOVE] = {OP(REMOVE), .changes = TRUE},
    [SIM_SYSCALL_RENAME] = {OP(RENAME), .changes = TRUE},
    [SIM_SYSCALL_LIST] = {OP(OPEN) | OP(LIST), .follows = TRUE},
    [SIM_SYSCALL_READ] = {OP(OPEN) | OP(READ), .follows = TRUE},
    [SIM_SYSCALL_TOUCH] = {OP(OPEN), .follows = TRUE, .creates = TRUE, .changes = TRUE},
    [SIM_SYSCALL_WRITE] = {OP(OPEN) | OP(WRITE), .follows = TRUE, .creates = TRUE, .changes = TRUE},
    [SIM_SYSCALL_SYNC] = {OP(SYNC), OP(OPEN) | OP(WRITE), .follows = TRUE},
};

/* Whether the kernel answers by itself. Another process would then meet no fault, so neither do we:
 * a model and a real binary must see the same. */
static gboolean kernel_answers(SimSyscall call, const SimSpot *spot) {
  if (call_traits[call].changes && spot->read_only)
    return TRUE;
  switch (call) {
  case SIM_SYSCALL_MKDIR:
  case SIM_SYSCALL_SYMLINK:
    return TRUE;
  case SIM_SYSCALL_REMOVE:
  case SIM_SYSCALL_RENAME:
    return spot->mounted;
  case SIM_SYSCALL_LIST:
    return !spot->is_dir;
  case SIM_SYSCALL_TOUCH:
  case SIM_SYSCALL_WRITE:
    return spot->is_dir;
  default:
    return FALSE;
  }
}

static const char *last_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash != NULL ? slash + 1 : path;
}

static FusefsReply check(SimRoot *root, SimSyscall call, const char *path, const char *to,
                         guint after) {
  const SimBackend *backend = root->disk->backend;
  const Traits *traits = &call_traits[call];
  FusefsCommand command = {FUSEFS_CHECK, .attempt = {traits->ops, traits->met, after}};
  SimSpot spot = backend->locate(root, path, traits->follows);
  if (spot.node != 0) {
    if (kernel_answers(call, &spot))
      return (FusefsReply){0};
    command.at = spot.node;
    command.to = to != NULL ? backend->locate(root, to, FALSE).dir : 0;
    command.data = to != NULL ? last_name(to) : NULL;
    return backend->execute(root->disk, &command);
  }

  if (!traits->creates || spot.read_only || spot.dir == 0)
    command.attempt.ops = 0;
  g_autofree char *missing = g_strdup(path);
  for (char *slash; spot.dir == 0 && (slash = strrchr(missing, '/')) != NULL;) {
    *slash = '\0';
    spot = backend->locate(root, missing, TRUE);
  }
  if (spot.dir == 0 || spot.node != 0)
    return (FusefsReply){0};
  command.at = spot.dir;
  command.path = last_name(missing);
  return backend->execute(root->disk, &command);
}

static gboolean wait_until_healed(SimDisk *disk, guint fault) {
  while (disk->faults != NULL && g_hash_table_contains(disk->faults, GUINT_TO_POINTER(fault)))
    if (sim_cond_wait(disk->sched, &disk->healed, SIM_FOREVER) == SIM_CANCELLED)
      return FALSE;
  return TRUE;
}

/* A slow disk is work under way, which settling waits for. On the real clock work returns at once,
 * and the time has to be slept. */
static gboolean take_time(SimSched *sched, SimDuration delay) {
  SimTime start = sim_now(sched);
  if (!sim_work(sched, delay))
    return FALSE;
  SimDuration taken = sim_now(sched) - start;
  return taken >= delay / 2 || sim_sleep(sched, delay - taken);
}

/* Pins the mount that a call has reached, and returns the pin or 0. */
static guint pin_mount(SimRoot *root, SimSyscall call, const char *path) {
  guint pin = 0;
  gboolean enters =
      call_traits[call].follows || root->disk->backend->locate(root, path, FALSE).mounted;
  if (enters && sim_root_pin(root, path, &pin) == 0)
    return pin;
  g_autofree char *dir = g_strdup(path);
  for (char *slash; (slash = strrchr(dir, '/')) != NULL;) {
    *slash = '\0';
    if (sim_root_pin(root, dir, &pin) == 0)
      return pin;
  }
  return 0;
}

/* The mount is busy meanwhile, as it is while a process waits in a system call. Returns FALSE if
 * cancelled. */
static gboolean wait_out(SimRoot *root, SimSyscall call, const char *path, FusefsStrike strike) {
  if (strike.effect.delay == 0 && !strike.effect.hang)
    return TRUE;
  guint pin = pin_mount(root, call, path);
  gboolean waited =
      (strike.effect.delay == 0 || take_time(root->disk->sched, strike.effect.delay)) &&
      (!strike.effect.hang || wait_until_healed(root->disk, strike.fault));
  sim_root_unpin(root, pin);
  return waited;
}

static int pass(SimRoot *root, SimSyscall call, const char *path, const char *to) {
  for (guint after = 0; sim_fault_check_is_watching(root);) {
    FusefsReply reply = check(root, call, path, to, after);
    FusefsEffect effect = reply.strike.effect;
    if (reply.errnum != 0)
      return reply.errnum;
    if (!wait_out(root, call, path, reply.strike))
      return ECANCELED;
    if (effect.errnum != 0 || reply.strike.fault == 0)
      return effect.errnum;
    after = reply.strike.fault;
  }
  return 0;
}

int sim_fault_check_pass(SimRoot *root, SimSyscall call, const char *path) {
  return pass(root, call, path, NULL);
}

int sim_fault_check_pass_rename(SimRoot *root, const char *from, const char *to) {
  return pass(root, SIM_SYSCALL_RENAME, from, to);
}

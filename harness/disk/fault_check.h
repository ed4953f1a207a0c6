/* Private to disk/: where this process's own calls meet faults.
 *
 * The verdict is taken before the system call, so that a hang parks one fiber and not the whole
 * process, and so that a call counts once however many requests the kernel makes of it. */
#pragma once

#include "disk/backend.h"

typedef enum {
  SIM_SYSCALL_LSTAT,
  SIM_SYSCALL_STAT,
  SIM_SYSCALL_MKDIR,
  SIM_SYSCALL_SYMLINK,
  SIM_SYSCALL_REMOVE,
  SIM_SYSCALL_RENAME,
  SIM_SYSCALL_LIST,
  SIM_SYSCALL_READ,
  SIM_SYSCALL_TOUCH,
  SIM_SYSCALL_WRITE,
  SIM_SYSCALL_SYNC, /* The end of a write. */
} SimSyscall;

/* Whether any call on the root could meet a fault. */
static inline gboolean sim_fault_check_is_watching(const SimRoot *root) {
  return root->disk->faults != NULL || (root->node != NULL ? root->node : root)->has_failed_views;
}

/* Waits out hangs and delays. Returns 0 if the call is to be made, else the errno that it gives. */
int sim_fault_check_pass(SimRoot *root, SimSyscall call, const char *path);

/* The same for a rename, which a fault on either path strikes once. */
int sim_fault_check_pass_rename(SimRoot *root, const char *from, const char *to);

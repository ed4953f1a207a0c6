/* swapcontext() makes a system call for the signal mask on every switch. So a context only starts a
 * stack, and later switches are jumps, which the fortified longjmp would take for corruption. */
#undef _FORTIFY_SOURCE

#include "fiber/stacks.h"

#include <errno.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/error.h"

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* Unless it is told of each switch, LeakSanitizer cannot trace what a fiber allocates, and ignores
 * its leaks. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define START_SWITCH __sanitizer_start_switch_fiber
#define FINISH_SWITCH __sanitizer_finish_switch_fiber
#define FORGET_POISON __asan_unpoison_memory_region
#else
#define START_SWITCH(save, bottom, size) ((void)(save), (void)(bottom), (void)(size))
#define FINISH_SWITCH(saved, bottom, size) ((void)(saved), (void)(bottom), (void)(size))
#define FORGET_POISON(bottom, size) ((void)(bottom), (void)(size))
#endif

enum {
  STACK_SIZE = 256 * 1024,
};

struct SimStacks {
  GPtrArray *idle;
  gsize guard_size;
};

struct SimStack {
  SimStacks *pool;
  char *bottom;
  gboolean started;

  void (*func)(gpointer); /* NULL once it has returned. */
  gpointer data;

  jmp_buf inside;
  jmp_buf outside;
  const void *outside_bottom;
  size_t outside_size;
};

SimStacks *sim_stacks_new(void) {
  SimStacks *stacks = g_new0(SimStacks, 1);
  stacks->idle = g_ptr_array_new();
  stacks->guard_size = (gsize)sysconf(_SC_PAGESIZE);
  return stacks;
}

void sim_stacks_free(SimStacks *stacks) {
  if (stacks == NULL)
    return;
  for (guint i = 0; i < stacks->idle->len; i++) {
    SimStack *stack = stacks->idle->pdata[i];
    FORGET_POISON(stack->bottom, STACK_SIZE);
    munmap(stack->bottom - stacks->guard_size, stacks->guard_size + STACK_SIZE);
    g_free(stack);
  }
  g_ptr_array_unref(stacks->idle);
  g_free(stacks);
}

static SimStack *stack_new(SimStacks *stacks, GError **error) {
  gsize size = stacks->guard_size + STACK_SIZE;
  char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, stacks->guard_size, PROT_NONE) != 0) {
    sim_fail(error, SIM_ERROR_FAILED,
             "too much is under way at once: memory, or the kernel's vm.max_map_count, allows no "
             "more fibers; make each `parallel` smaller");
    if (memory != MAP_FAILED)
      munmap(memory, size);
    return NULL;
  }
  SimStack *stack = g_new0(SimStack, 1);
  stack->pool = stacks;
  stack->bottom = memory + stacks->guard_size;
  return stack;
}

SimStack *sim_stacks_take(SimStacks *stacks, void (*func)(gpointer), gpointer data,
                          GError **error) {
  SimStack *stack = stacks->idle->len > 0
                        ? g_ptr_array_steal_index_fast(stacks->idle, stacks->idle->len - 1)
                        : stack_new(stacks, error);
  if (stack != NULL) {
    stack->func = func;
    stack->data = data;
  }
  return stack;
}

/* The bottom frame of every stack. It serves one function after another, so that a pooled stack
 * never needs a new context. makecontext() passes only ints, hence the two halves. */
static void serve(guint high, guint low) {
  SimStack *stack = (SimStack *)(guintptr)((guint64)high << 32 | low);
  FINISH_SWITCH(NULL, &stack->outside_bottom, &stack->outside_size);
  for (;;) {
    stack->func(stack->data);
    stack->func = NULL;
    sim_stack_yield(stack);
  }
}

/* Its frame is abandoned, so the sanitizer must not mark it: nothing would take the marks off. */
__attribute__((noreturn, noinline, no_sanitize_address)) static void start(SimStack *stack) {
  guint64 address = (guintptr)stack;
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = stack->bottom, .ss_size = STACK_SIZE};
  context.uc_link = NULL;
  makecontext(&context, (void (*)(void))serve, 2, (guint)(address >> 32), (guint)address);
  stack->started = TRUE;
  setcontext(&context);
  g_assert_not_reached();
}

gboolean sim_stack_resume(SimStack *stack) {
  void *saved = NULL;
  START_SWITCH(&saved, stack->bottom, STACK_SIZE);
  if (_setjmp(stack->outside) == 0) {
    if (!stack->started)
      start(stack);
    _longjmp(stack->inside, 1);
  }
  FINISH_SWITCH(saved, NULL, NULL);

  if (stack->func != NULL)
    return FALSE;
  stack->data = NULL;
  g_ptr_array_add(stack->pool->idle, stack);
  return TRUE;
}

void sim_stack_yield(SimStack *stack) {
  void *saved = NULL;
  START_SWITCH(&saved, stack->outside_bottom, stack->outside_size);
  if (_setjmp(stack->inside) == 0)
    _longjmp(stack->outside, 1);
  FINISH_SWITCH(saved, &stack->outside_bottom, &stack->outside_size);
}

/* Guarded stacks, and the switching between them.
 *
 * A fresh stack costs three system calls, so a pool outlives the runs that use it. */
#pragma once

#include <glib.h>

typedef struct SimStacks SimStacks;
typedef struct SimStack SimStack;

SimStacks *sim_stacks_new(void);

/* Every stack must have finished. */
void sim_stacks_free(SimStacks *stacks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimStacks, sim_stacks_free)

/* Returns a stack that calls `func` when first resumed, or NULL if the kernel has no more. */
SimStack *sim_stacks_take(SimStacks *stacks, void (*func)(gpointer), gpointer data, GError **error);

/* Runs `stack` until it yields, giving FALSE, or until its function returns, giving TRUE and the
 * stack back to its pool. May be called from another stack. */
gboolean sim_stack_resume(SimStack *stack);

/* Goes back to whoever resumed `stack`, which must be the one in use. */
void sim_stack_yield(SimStack *stack);

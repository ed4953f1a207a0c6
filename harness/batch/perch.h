/* Keeps this process, and the children that it starts, on one CPU.
 *
 * A parent that makes one short run at a time only takes turns with it, and each hand-over to an
 * idle CPU costs a wake-up and cold caches. */
#pragma once

#include <glib.h>
#include <sched.h>

/* All zero, it is one that has not been taken. */
typedef struct {
  cpu_set_t allowed; /* What the process had before. */
  gint64 until;      /* When it is given up, or 0 if it is not taken. */
} SimPerch;

/* Call it before starting each child. Now and then it lets go until the next call instead, so that
 * the kernel can move the process off a CPU that has become crowded. */
void sim_perch_take(SimPerch *perch);

void sim_perch_leave(SimPerch *perch);

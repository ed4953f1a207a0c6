/* What faults.c and disk_faults.c share. */
#pragma once

#include "plugin/faults.h"
#include "runner/runner.h"

/* A `busy` that names several allocations makes one of these for each. */
typedef struct {
  const SimStep *step;
  guint number;
  SimSelector about;       /* What the step named, and what follows from that. */
  SimCallFault *in_plugin; /* fail, hold */
  guint id;                /* The disk's ID for a break, or the pin of a busy. */
  const SimNode *node;     /* With `path`, where on the disk it lies; else both are NULL. */
  const char *path;
  gboolean struck; /* A break that is known to have. */
  gboolean healed;
  GList link;
} SimFault;

SimFault *sim_fault_add(SimRunner *runner, const SimStep *step);
void sim_fault_heal(SimRunner *runner, SimFault *fault);

/* Tells the rules that a fault on the disk has had an effect. */
void sim_fault_tell_rules(SimRunner *runner, const SimFault *fault);

/* Carries out a `break` or a `busy`. */
void sim_fault_lay_on_disk(SimRunner *runner, const SimStep *step);

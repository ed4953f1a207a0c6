/* What is due when: a binary heap whose entries live inside their owners and can be withdrawn. */
#pragma once

#include "base/units.h"

/* All zero is an entry that is not in the heap. */
typedef struct {
  SimTime due;
  guint64 ticket; /* Keeps entries that are due together in the order they came. */
  guint slot;     /* Its place in the heap, from 1. */
} SimTimerHeapEntry;

typedef struct {
  GPtrArray *heap;
  guint64 tickets;
} SimTimerHeap;

void sim_timer_heap_init(SimTimerHeap *heap);
void sim_timer_heap_clear(SimTimerHeap *heap);

void sim_timer_heap_add(SimTimerHeap *heap, SimTimerHeapEntry *entry, SimTime due);

/* Does nothing if the entry is not in the heap. */
void sim_timer_heap_remove(SimTimerHeap *heap, SimTimerHeapEntry *entry);

/* The entry that is due first, or NULL. */
SimTimerHeapEntry *sim_timer_heap_first(const SimTimerHeap *heap);

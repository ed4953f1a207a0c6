#include "fiber/timer_heap.h"

#include <criterion/criterion.h>

enum {
  N_ENTRIES = 500,
};

Test(heap, gives_entries_by_time_then_arrival_whatever_is_withdrawn) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  SimTimerHeapEntry entries[N_ENTRIES] = {0};
  SimTimerHeap heap;
  sim_timer_heap_init(&heap);
  for (guint i = 0; i < N_ENTRIES; i++)
    sim_timer_heap_add(&heap, &entries[i], g_rand_int_range(random, 0, 50));
  for (guint i = 0; i < N_ENTRIES; i += 5)
    sim_timer_heap_remove(&heap, &entries[i]);

  guint seen = 0;
  const SimTimerHeapEntry *last = NULL;
  for (SimTimerHeapEntry *entry; (entry = sim_timer_heap_first(&heap)) != NULL;
       last = entry, seen++) {
    cr_assert_neq((entry - entries) % 5, 0);
    cr_assert(last == NULL || last->due < entry->due || (last->due == entry->due && last < entry));
    sim_timer_heap_remove(&heap, entry);
  }
  cr_assert_eq(seen, N_ENTRIES - N_ENTRIES / 5);
  sim_timer_heap_clear(&heap);
}

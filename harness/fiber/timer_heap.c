#include "fiber/timer_heap.h"

void sim_timer_heap_init(SimTimerHeap *heap) {
  *heap = (SimTimerHeap){.heap = g_ptr_array_sized_new(16)};
}

void sim_timer_heap_clear(SimTimerHeap *heap) {
  g_clear_pointer(&heap->heap, g_ptr_array_unref);
}

static SimTimerHeapEntry *at(const SimTimerHeap *heap, guint slot) {
  return heap->heap->pdata[slot - 1];
}

static void put(SimTimerHeap *heap, SimTimerHeapEntry *entry, guint slot) {
  heap->heap->pdata[slot - 1] = entry;
  entry->slot = slot;
}

static gboolean precedes(const SimTimerHeapEntry *a, const SimTimerHeapEntry *b) {
  return a->due != b->due ? a->due < b->due : a->ticket < b->ticket;
}

/* Puts `entry` where it belongs, starting from the free `slot`. */
static void sift(SimTimerHeap *heap, SimTimerHeapEntry *entry, guint slot) {
  for (; slot > 1 && precedes(entry, at(heap, slot / 2)); slot /= 2)
    put(heap, at(heap, slot / 2), slot);

  for (guint child = 2 * slot; child <= heap->heap->len; slot = child, child *= 2) {
    if (child < heap->heap->len && precedes(at(heap, child + 1), at(heap, child)))
      child++;
    if (!precedes(at(heap, child), entry))
      break;
    put(heap, at(heap, child), slot);
  }
  put(heap, entry, slot);
}

void sim_timer_heap_add(SimTimerHeap *heap, SimTimerHeapEntry *entry, SimTime due) {
  entry->due = due;
  entry->ticket = heap->tickets++;
  g_ptr_array_add(heap->heap, entry);
  sift(heap, entry, heap->heap->len);
}

void sim_timer_heap_remove(SimTimerHeap *heap, SimTimerHeapEntry *entry) {
  if (entry->slot == 0)
    return;
  SimTimerHeapEntry *last = g_ptr_array_steal_index_fast(heap->heap, heap->heap->len - 1);
  if (last != entry)
    sift(heap, last, entry->slot);
  entry->slot = 0;
}

SimTimerHeapEntry *sim_timer_heap_first(const SimTimerHeap *heap) {
  return heap->heap->len > 0 ? at(heap, 1) : NULL;
}

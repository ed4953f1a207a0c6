#include "fiber/agenda.h"

void sim_agenda_init(SimAgenda *agenda) {
  *agenda = (SimAgenda){.heap = g_ptr_array_sized_new(16)};
}

void sim_agenda_clear(SimAgenda *agenda) {
  g_clear_pointer(&agenda->heap, g_ptr_array_unref);
}

static SimAgendaEntry *at(const SimAgenda *agenda, guint slot) {
  return agenda->heap->pdata[slot - 1];
}

static void put(SimAgenda *agenda, SimAgendaEntry *entry, guint slot) {
  agenda->heap->pdata[slot - 1] = entry;
  entry->slot = slot;
}

static gboolean precedes(const SimAgendaEntry *a, const SimAgendaEntry *b) {
  return a->due != b->due ? a->due < b->due : a->ticket < b->ticket;
}

/* Puts `entry` where it belongs, starting from the free `slot`. */
static void sift(SimAgenda *agenda, SimAgendaEntry *entry, guint slot) {
  for (; slot > 1 && precedes(entry, at(agenda, slot / 2)); slot /= 2)
    put(agenda, at(agenda, slot / 2), slot);

  for (guint child = 2 * slot; child <= agenda->heap->len; slot = child, child *= 2) {
    if (child < agenda->heap->len && precedes(at(agenda, child + 1), at(agenda, child)))
      child++;
    if (!precedes(at(agenda, child), entry))
      break;
    put(agenda, at(agenda, child), slot);
  }
  put(agenda, entry, slot);
}

void sim_agenda_add(SimAgenda *agenda, SimAgendaEntry *entry, SimTime due) {
  entry->due = due;
  entry->ticket = agenda->tickets++;
  g_ptr_array_add(agenda->heap, entry);
  sift(agenda, entry, agenda->heap->len);
}

void sim_agenda_remove(SimAgenda *agenda, SimAgendaEntry *entry) {
  if (entry->slot == 0)
    return;
  SimAgendaEntry *last = g_ptr_array_steal_index_fast(agenda->heap, agenda->heap->len - 1);
  if (last != entry)
    sift(agenda, last, entry->slot);
  entry->slot = 0;
}

SimAgendaEntry *sim_agenda_first(const SimAgenda *agenda) {
  return agenda->heap->len > 0 ? at(agenda, 1) : NULL;
}

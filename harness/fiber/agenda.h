/* What is due when: a binary heap whose entries live inside their owners and can be withdrawn. */
#pragma once

#include "base/units.h"

/* All zero is an entry that is not on the agenda. */
typedef struct {
  SimTime due;
  guint64 ticket; /* Keeps entries that are due together in the order they came. */
  guint slot;     /* Its place in the heap, from 1. */
} SimAgendaEntry;

typedef struct {
  GPtrArray *heap;
  guint64 tickets;
} SimAgenda;

void sim_agenda_init(SimAgenda *agenda);
void sim_agenda_clear(SimAgenda *agenda);

void sim_agenda_add(SimAgenda *agenda, SimAgendaEntry *entry, SimTime due);

/* Does nothing if the entry is not on the agenda. */
void sim_agenda_remove(SimAgenda *agenda, SimAgendaEntry *entry);

/* The entry that is due first, or NULL. */
SimAgendaEntry *sim_agenda_first(const SimAgenda *agenda);

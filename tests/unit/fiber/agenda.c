#include "fiber/agenda.h"

#include <criterion/criterion.h>

enum {
  N_ENTRIES = 500,
};

Test(agenda, gives_entries_by_time_then_arrival_whatever_is_withdrawn) {
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  SimAgendaEntry entries[N_ENTRIES] = {0};
  SimAgenda agenda;
  sim_agenda_init(&agenda);
  for (guint i = 0; i < N_ENTRIES; i++)
    sim_agenda_add(&agenda, &entries[i], g_rand_int_range(random, 0, 50));
  for (guint i = 0; i < N_ENTRIES; i += 5)
    sim_agenda_remove(&agenda, &entries[i]);

  guint seen = 0;
  const SimAgendaEntry *last = NULL;
  for (SimAgendaEntry *entry; (entry = sim_agenda_first(&agenda)) != NULL; last = entry, seen++) {
    cr_assert_neq((entry - entries) % 5, 0);
    cr_assert(last == NULL || last->due < entry->due || (last->due == entry->due && last < entry));
    sim_agenda_remove(&agenda, entry);
  }
  cr_assert_eq(seen, N_ENTRIES - N_ENTRIES / 5);
  sim_agenda_clear(&agenda);
}

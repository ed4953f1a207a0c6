#include "base/names.h"

const char *sim_name_of(const SimNames *names, guint value) {
  return value < names->len ? names->names[value] : NULL;
}

gboolean sim_same_name(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, "-_");
    b += strspn(b, "-_");
    if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
      return FALSE;
    if (*a == '\0')
      return TRUE;
  }
}

int sim_names_find(const SimNames *names, const char *text) {
  for (guint value = 0; value < names->len; value++)
    if (names->names[value] != NULL && sim_same_name(names->names[value], text))
      return (int)value;
  return -1;
}

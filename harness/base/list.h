/* Borrowed, counted arrays: the shape of every list and map in a scenario or a result. */
#pragma once

#include <glib.h>

/* `given` tells a list that was written as empty from one that was left out. */
#define SIM_LIST(Type)                                                                             \
  struct {                                                                                         \
    Type *items;                                                                                   \
    guint len;                                                                                     \
    gboolean given;                                                                                \
  }

/* Loops with `item` pointing at each element of a SIM_LIST. */
#define SIM_EACH(item, list)                                                                       \
  for (__typeof__(*(list).items) *item = (list).items;                                             \
       item != NULL && item != (list).items + (list).len; item++)

/* Loops with `item` set to the data of each link of a GQueue, which must not change meanwhile.
 * `break` does not leave it; return instead. */
#define SIM_EACH_LINK(Type, item, queue)                                                           \
  for (GList *item##_link = (queue).head; item##_link != NULL; item##_link = item##_link->next)    \
    for (Type *item = item##_link->data, *item##_once = item; item##_once != NULL;                 \
         item##_once = NULL)

typedef struct {
  const char *key;
  const char *value;
} SimPair;

typedef SIM_LIST(const char *) SimStrings;
typedef SIM_LIST(SimPair) SimMap;

/* Returns the value of `key`, or NULL. */
const char *sim_map_get(SimMap map, const char *key);

/* Whether `map` has every pair of `part`, and whether two maps have the same pairs in any order. */
gboolean sim_map_includes(SimMap map, SimMap part);
gboolean sim_maps_equal(SimMap a, SimMap b);

gboolean sim_strings_contain(SimStrings strings, const char *text);

/* Returns a new string of the items, with `separator` between them. */
char *sim_strings_join(SimStrings strings, const char *separator);

/* Orders a GPtrArray of strings, for g_ptr_array_sort(). */
int sim_compare_strings(gconstpointer a, gconstpointer b);

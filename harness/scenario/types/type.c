#include "scenario/types/type.h"

static void add_keys(const SimKey *keys, gsize offset, const char *place, SimKeys *out) {
  for (const SimKey *key = keys; key->name != NULL || key->include != NULL; key++) {
    if (key->include != NULL) {
      add_keys(key->include, offset + key->offset, key->place != NULL ? key->place : place, out);
      continue;
    }
    g_assert(out->len < SIM_MAX_KEYS);
    SimKey *copy = &out->items[out->len++];
    *copy = *key;
    copy->offset += offset;
    copy->place = place;
  }
}

void sim_type_keys(const SimType *type, SimKeys *out) {
  out->len = 0;
  if (type->keys != NULL)
    add_keys(type->keys, 0, NULL, out);
}

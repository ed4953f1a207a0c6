#include "scenario/types/type.h"

static SimKey *add_key(const SimKey *key, SimKeys *out) {
  g_assert(out->len < SIM_MAX_KEYS);
  out->items[out->len] = *key;
  return &out->items[out->len++];
}

static void add_own_keys(const SimOwnKeys *own, gsize pointer, SimKeys *out) {
  for (const SimKey *key = own != NULL ? own->keys : NULL; key != NULL && key->name != NULL;
       key++) {
    SimKey *copy = add_key(key, out);
    copy->offset = pointer;
    copy->own_offset = key->offset;
    copy->own_size = own->size;
  }
}

static void add_keys(const SimKey *keys, const SimDialect *dialect, gsize offset, const char *place,
                     SimKeys *out) {
  for (const SimKey *key = keys; key->name != NULL || key->include != NULL || key->include_own != 0;
       key++) {
    const char *own_place = key->place != NULL ? key->place : place;
    if (key->include != NULL) {
      add_keys(key->include, dialect, offset + key->offset, own_place, out);
    } else if (key->include_own != 0) {
      add_own_keys(G_STRUCT_MEMBER(const SimOwnKeys *, dialect, key->include_own),
                   offset + key->offset, out);
    } else {
      SimKey *copy = add_key(key, out);
      copy->offset += offset;
      copy->place = own_place;
    }
  }
}

void sim_type_keys(const SimType *type, const SimDialect *dialect, SimKeys *out) {
  out->len = 0;
  if (type->keys != NULL)
    add_keys(type->keys, dialect, 0, type->place, out);
}

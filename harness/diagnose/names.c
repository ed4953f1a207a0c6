#include "diagnose/names.h"

enum {
  SHORT_ID = 8,
  LONG_ID = 32,
};

const char *sim_qualified_volume(SimArena *arena, const char *namespace, const char *id) {
  if (namespace == NULL || g_str_equal(namespace, "default"))
    return id;
  return sim_arena_printf(arena, "%s/%s", namespace, id);
}

const char *sim_short_id(SimArena *arena, const char *id) {
  int len = (int)strlen(id);
  /* A model's IDs are already such as "<web>". */
  if (len > 2 && id[0] == '<' && id[len - 1] == '>')
    return sim_arena_printf(arena, "%.*s", len - 2, id + 1);
  return len >= LONG_ID && g_str_is_ascii(id) ? sim_arena_printf(arena, "%.*s", SHORT_ID, id) : id;
}

const char *sim_csi_mount_volume(SimArena *arena, const SimCsiMount *mount) {
  if (mount->place.volume == NULL && mount->targets.length > 0)
    mount = mount->targets.head->data;
  if (mount->place.volume == NULL)
    return sim_short_id(arena, mount->place.digest);
  return sim_qualified_volume(arena, mount->namespace, mount->place.volume);
}

const char *sim_csi_mount_path(SimArena *arena, const SimCsiMount *mount) {
  const SimMountPlace *place = &mount->place;
  const char *id = place->user != NULL ? place->user : place->digest;
  const char *at = id != NULL && strlen(id) >= LONG_ID ? strstr(place->path, id) : NULL;
  if (at == NULL)
    return sim_arena_printf(arena, "%s%s", place->path, place->inner);
  return sim_arena_printf(arena, "%.*s<%s>%s%s", (int)(at - place->path), place->path,
                          sim_short_id(arena, id), at + strlen(id), place->inner);
}

const char *sim_user_name(SimArena *arena, const SimLayout *layout, const char *id,
                          const SimRecordedAlloc *alloc) {
  if (id == NULL)
    return sim_arena_printf(arena, "a %s", layout->user_noun);
  const char *name = sim_arena_printf(arena, "%s %s", layout->user_noun, sim_short_id(arena, id));
  if (alloc == NULL || alloc->job == NULL)
    return name;
  return sim_arena_printf(arena, "job %s (%s)", alloc->job, name);
}

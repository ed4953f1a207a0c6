#include "world/path.h"

#include "base/error.h"
#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

#define STAGING_PREFIX "<staging:"

enum {
  LONGEST_NAME = 255,
};

SimAlloc *sim_path_alloc(const SimWorld *world, const char *path) {
  while (path != NULL && *path != '\0') {
    gsize len = strcspn(path, "/");
    if (len <= LONGEST_NAME) {
      char part[LONGEST_NAME + 1];
      memcpy(part, path, len);
      part[len] = '\0';
      SimAlloc *alloc = sim_world_find_alloc(world, part);
      if (alloc != NULL)
        return alloc;
    }
    path += len + (path[len] == '/');
  }
  return NULL;
}

const char *sim_path_label_for(SimWorld *world, const char *path, const SimAlloc *alloc) {
  if (alloc == NULL || alloc->id == alloc->label)
    return path;
  g_autoptr(GString) labelled = g_string_new(path);
  g_string_replace(labelled, alloc->id, alloc->label, 1);
  return sim_arena_intern(world->arena, labelled->str);
}

const char *sim_path_label(SimWorld *world, const char *path) {
  return sim_path_label_for(world, path, sim_path_alloc(world, path));
}

static void label_in_notes(SimWorld *world, const SimAlloc *alloc) {
  for (guint i = 0; i < world->log.events->len; i++) {
    SimEvent *event = world->log.events->pdata[i];
    if (event->kind != SIM_EVENT_NOTE || strstr(event->text, alloc->id) == NULL)
      continue;
    g_autoptr(GString) text = g_string_new(event->text);
    g_string_replace(text, alloc->id, alloc->label, 0);
    event->text = sim_arena_intern(world->arena, text->str);
  }
}

void sim_world_label_notes(SimWorld *world) {
  SIM_EACH_LINK (SimAlloc, alloc, world->allocs)
    if (alloc->id != alloc->label)
      label_in_notes(world, alloc);
}

/* Also knows the long ways to write a first allocation: "<web@1>", and "<web.0>" for a lone one. */
static const SimAlloc *find_labelled(const SimWorld *world, const char *part) {
  const SimAlloc *alloc = g_hash_table_lookup(world->allocs_by_label, part);
  g_autoptr(GString) label = g_string_new(part);
  static const char *const shorter[][2] = {{"@1>", ">"}, {".0>", ">"}, {".0@", "@"}};
  for (gsize i = 0; alloc == NULL && i < G_N_ELEMENTS(shorter); i++)
    if (g_string_replace(label, shorter[i][0], shorter[i][1], 1) > 0)
      alloc = g_hash_table_lookup(world->allocs_by_label, label->str);
  return alloc;
}

/* A bare ID outside the default namespace is the one volume that has it. */
static const SimVolume *find_volume(const SimWorld *world, const char *ref) {
  const SimVolume *named = g_hash_table_lookup(
      world->volumes_by_ref, g_str_has_prefix(ref, "default/") ? strchr(ref, '/') + 1 : ref);
  for (guint i = 0; named == NULL && i < world->volumes.len; i++)
    if (g_str_equal(world->volumes.items[i].spec->id, ref))
      named = &world->volumes.items[i];
  return named;
}

static const char *staging_path(const SimWorld *world, const SimNode *node, const char *ref,
                                GError **error) {
  const SimVolume *volume = find_volume(world, ref);
  if (volume != NULL && node != NULL) {
    const SimVolumeOnNode *on_node = sim_backing_find_on_node(volume->actual, node);
    if (on_node != NULL && on_node->staged_at != NULL)
      return on_node->staged_at;
  } else if (volume != NULL) {
    SIM_EACH_LINK (SimVolumeOnNode, on_node, volume->actual->on_nodes)
      if (on_node->staged_at != NULL)
        return on_node->staged_at;
  }
  sim_fail(error, SIM_ERROR_INVALID, "volume %s has never been staged on %s", ref,
           node != NULL ? node->name : "any node");
  return NULL;
}

const char *sim_path_part_for(SimWorld *world, const char *label) {
  if (strchr(label, '/') == NULL)
    return label;
  g_autoptr(GString) part = g_string_new(label);
  g_string_replace(part, "/", "%2F", 0);
  return sim_arena_intern(world->arena, part->str);
}

/* The length of the part that `path` starts with. The label of a job in a namespace is one part. */
static gsize part_length(const SimWorld *world, const char *path) {
  gsize len = strcspn(path, "/");
  if (path[0] == '<' && path[len] == '/')
    SIM_EACH (job, world->jobs)
      if (job->spec->name != job->spec->id && g_str_has_prefix(path + 1, job->spec->name))
        return len + 1 + strcspn(path + len + 1, "/");
  return len;
}

gboolean sim_path_depends_on_node(const char *path) {
  return strstr(path, STAGING_PREFIX) != NULL;
}

const char *sim_path_resolve(SimWorld *world, const SimNode *node, const char *path,
                             GError **error) {
  g_autoptr(GString) resolved = g_string_new(NULL);
  while (*path != '\0') {
    /* A volume's reference may hold a slash of its own. */
    const char *end = g_str_has_prefix(path, STAGING_PREFIX) ? strchr(path, '>') : NULL;
    gsize len = end != NULL ? (gsize)(end - path) : 0;
    len += part_length(world, path + len);
    g_autofree char *part = g_strndup(path, len);

    const char *replacement = part;
    if (end != NULL) {
      part[len - 1] = '\0';
      replacement = staging_path(world, node, part + strlen(STAGING_PREFIX), error);
      if (replacement == NULL)
        return NULL;
    } else if (part[0] == '<') {
      const SimAlloc *alloc = find_labelled(world, part);
      replacement = alloc != NULL ? alloc->id : sim_path_part_for(world, part);
    }

    g_string_append(resolved, replacement);
    path += len;
    if (*path == '/')
      g_string_append_c(resolved, *path++);
  }
  return sim_arena_intern(world->arena, resolved->str);
}

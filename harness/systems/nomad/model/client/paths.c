#include "systems/nomad/model/client/paths.h"

#include <errno.h>

void nomad_path_clear(NomadPath *path) {
  g_clear_pointer(&path->for_plugin, g_free);
}

static const char *name_or_nothing(const SimNames *names, guint value) {
  const char *name = sim_name_of(names, value);
  return name != NULL ? name : "";
}

static NomadPath build(const char *root, const char *area, const char *owner, const char *id,
                       const NomadUsage *usage) {
  char *path = g_strconcat(root, area, owner != NULL ? owner : "", owner != NULL ? "/" : "", id,
                           usage->read_only ? "/ro-" : "/rw-",
                           name_or_nothing(&sim_attachment_mode_names, usage->modes.attachment),
                           "-", name_or_nothing(&sim_access_mode_names, usage->modes.access), NULL);
  return (NomadPath){.for_plugin = path, .on_host = path + strlen(root) + 1};
}

NomadPath nomad_staging_path(const char *root, const char *namespace, const char *id,
                             const NomadUsage *usage) {
  return build(root, "/staging/", namespace, id, usage);
}

NomadPath nomad_target_path(const char *root, const char *alloc_id, const char *id,
                            const NomadUsage *usage) {
  return build(root, "/per-alloc/", alloc_id, id, usage);
}

int nomad_test_mount_point(SimRoot *root, const char *path, gboolean *out_mounted) {
  int errnum = sim_root_is_mount_point(root, path, out_mounted);
  if (errnum != ENOENT && (errnum != 0 || !*out_mounted))
    return errnum;
  /* Nomad then resolves symlinks on the way, and so meets a fault on any directory above. */
  g_autofree char *ancestor = g_strdup(path);
  int above = 0;
  for (char *slash; above == 0 && (slash = strrchr(ancestor, '/')) != NULL;) {
    *slash = '\0';
    above = sim_root_stat(root, ancestor, NULL);
  }
  return above != 0 ? above : errnum;
}

NomadUsage nomad_usage_of(const SimUse *use, NomadModes modes) {
  return (NomadUsage){
      .modes = modes,
      .read_only = use->spec->read_only,
      .mount_flags = use->spec->mount_flags,
      .options = use->spec->mount_flags.len > 0 ? use : NULL,
  };
}

#include "systems/kubernetes/real/names.h"

enum {
  LONGEST_NAME = 48,
  LONGEST_LABEL = 63,
  DIGEST_LENGTH = 12,
};

gboolean kube_is_plain_name(const char *name) {
  gsize length = strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-");
  return length > 0 && length <= LONGEST_NAME && name[length] == '\0' && name[0] != '-' &&
         name[length - 1] != '-' && strstr(name, "--") == NULL;
}

/* No plain name, nor two joined by "--", has "---". */
static const char *plain_name(SimWorld *world, const char *kind, const char *name) {
  if (kube_is_plain_name(name))
    return name;
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  g_autofree char *made = g_strdup_printf("%s---%.*s", kind, DIGEST_LENGTH, digest);
  return sim_arena_intern(world->arena, made);
}

const char *kube_namespace_name(SimWorld *world, const char *namespace) {
  return plain_name(world, "namespace", namespace);
}

const char *kube_job_name(SimWorld *world, const SimJobSpec *job) {
  return plain_name(world, "job", job->id);
}

const char *kube_volume_name(SimWorld *world, const SimVolumeSpec *volume) {
  g_autofree char *joined = g_strconcat(volume->namespace, "--", volume->id, NULL);
  if (!g_str_equal(volume->ref, volume->id) && kube_is_plain_name(volume->namespace) &&
      kube_is_plain_name(volume->id) && strlen(joined) <= LONGEST_LABEL)
    return sim_arena_intern(world->arena, joined);
  return plain_name(world, "volume", volume->ref);
}

#include "csi/field.h"

#include "base/error.h"
#include "base/units.h"

typedef enum {
  KIND_TEXT,
  KIND_BOOLEAN,
  KIND_BYTES,
  KIND_LIST,
  KIND_MAP,
  KIND_ACCESS_MODE,
  KIND_ATTACHMENT_MODE,
  /* The alternatives of a capability, which `{}` asks to be present. */
  KIND_IF_MOUNT,
  KIND_IF_BLOCK,
} Kind;

/* Fields under their CSI names, then the short names that `run` has for the capability. */
#define FIELDS(FIELD)                                                                              \
  FIELD("volume_id", KIND_TEXT, volume_id)                                                         \
  FIELD("node_id", KIND_TEXT, node_id)                                                             \
  FIELD("name", KIND_TEXT, name)                                                                   \
  FIELD("staging_target_path", KIND_TEXT, staging_path)                                            \
  FIELD("target_path", KIND_TEXT, target_path)                                                     \
  FIELD("volume_path", KIND_TEXT, target_path)                                                     \
  FIELD("readonly", KIND_BOOLEAN, readonly)                                                        \
  FIELD("capacity_range.required_bytes", KIND_BYTES, required_bytes)                               \
  FIELD("capacity_range.limit_bytes", KIND_BYTES, limit_bytes)                                     \
  FIELD("volume_context", KIND_MAP, volume_context)                                                \
  FIELD("publish_context", KIND_MAP, publish_context)                                              \
  FIELD("secrets", KIND_MAP, secrets)                                                              \
  FIELD("parameters", KIND_MAP, parameters)                                                        \
  FIELD("volume_capability.access_mode.mode", KIND_ACCESS_MODE, capability.access_mode)            \
  FIELD("volume_capability.access_mode", KIND_ACCESS_MODE, capability.access_mode)                 \
  FIELD("volume_capability.block", KIND_IF_BLOCK, capability.attachment_mode)                      \
  FIELD("volume_capability.mount", KIND_IF_MOUNT, capability.attachment_mode)                      \
  FIELD("volume_capability.mount.fs_type", KIND_TEXT, capability.fs_type)                          \
  FIELD("volume_capability.mount.mount_flags", KIND_LIST, capability.mount_flags)                  \
  FIELD("access_mode", KIND_ACCESS_MODE, capability.access_mode)                                   \
  FIELD("attachment_mode", KIND_ATTACHMENT_MODE, capability.attachment_mode)                       \
  FIELD("fs_type", KIND_TEXT, capability.fs_type)                                                  \
  FIELD("mount_flags", KIND_LIST, capability.mount_flags)

typedef struct {
  const char *name;
  Kind kind;
  gsize offset;
} Field;

#define AS_FIELD(name, kind, member) {name, kind, offsetof(SimRequest, member)},
#define AS_NAME(name, kind, member) name,

static const Field fields[] = {FIELDS(AS_FIELD)};
static const char *const names[] = {FIELDS(AS_NAME) NULL};

static const SimNames boolean_names = SIM_NAMES("false", "true", "no", "yes", "off", "on");

const char *const *sim_field_names(void) {
  return names;
}

/* For a key inside a map, also gives the part after the map's name. */
static const Field *find_field(const char *key, const char **out_entry) {
  for (const Field *field = fields; field < fields + G_N_ELEMENTS(fields); field++) {
    if (!g_str_has_prefix(key, field->name))
      continue;
    const char *rest = key + strlen(field->name);
    *out_entry = field->kind == KIND_MAP && *rest == '.' ? rest + 1 : NULL;
    if (*rest == '\0' || *out_entry != NULL)
      return field;
  }
  return NULL;
}

static char *normalise_name(const SimNames *choices, const char *key, const char *value,
                            GError **error) {
  int found = sim_names_find(choices, value);
  if (found < 0) {
    sim_fail(error, SIM_ERROR_INVALID, "%s cannot be \"%s\"", key, value);
    return NULL;
  }
  return g_strdup(sim_name_of(choices, choices == &boolean_names ? found % 2 : found));
}

char *sim_field_normalise(const char *key, const char *value, GError **error) {
  const char *entry = NULL;
  const Field *field = find_field(key, &entry);
  if (field == NULL) {
    sim_fail(error, SIM_ERROR_INVALID, "a CSI request has no field \"%s\"", key);
    return NULL;
  }

  guint64 bytes = 0;
  switch (field->kind) {
  case KIND_BOOLEAN:
    return normalise_name(&boolean_names, key, value, error);
  case KIND_ACCESS_MODE:
    return normalise_name(&sim_access_mode_names, key, value, error);
  case KIND_ATTACHMENT_MODE:
    return normalise_name(&sim_attachment_mode_names, key, value, error);
  case KIND_BYTES:
    return sim_size_parse(value, &bytes, error) ? sim_size_format(bytes) : NULL;
  case KIND_IF_MOUNT:
  case KIND_IF_BLOCK:
  case KIND_MAP:
    if (entry == NULL && *value != '\0') {
      sim_fail(error, SIM_ERROR_INVALID, "%s must be a map", key);
      return NULL;
    }
    return g_strdup(value);
  default:
    return g_strdup(value);
  }
}

static char *format_map(SimMap map) {
  GString *text = g_string_new(NULL);
  SIM_EACH (pair, map)
    g_string_append_printf(text, "%s%s=%s", pair == map.items ? "" : ",", pair->key, pair->value);
  return g_string_free(text, FALSE);
}

static char *copy_or_empty(const char *text) {
  return g_strdup(text != NULL ? text : "");
}

char *sim_request_field(const SimRequest *request, const char *key) {
  const char *entry = NULL;
  const Field *field = find_field(key, &entry);
  g_assert(field != NULL);
  gconstpointer value = (const char *)request + field->offset;

  switch (field->kind) {
  case KIND_TEXT:
    return copy_or_empty(*(const char *const *)value);
  case KIND_BOOLEAN:
    return g_strdup(*(const gboolean *)value ? "true" : "false");
  case KIND_BYTES:
    return sim_size_format(*(const guint64 *)value);
  case KIND_LIST:
    return sim_strings_join(*(const SimStrings *)value, ",");
  case KIND_MAP:
    return entry != NULL ? copy_or_empty(sim_map_get(*(const SimMap *)value, entry))
                         : format_map(*(const SimMap *)value);
  case KIND_ACCESS_MODE:
    return copy_or_empty(sim_name_of(&sim_access_mode_names, *(const SimAccessMode *)value));
  case KIND_ATTACHMENT_MODE:
    return copy_or_empty(
        sim_name_of(&sim_attachment_mode_names, *(const SimAttachmentMode *)value));
  case KIND_IF_MOUNT:
    return g_strdup(*(const SimAttachmentMode *)value == SIM_ATTACH_FILE_SYSTEM ? "" : "absent");
  case KIND_IF_BLOCK:
    return g_strdup(*(const SimAttachmentMode *)value == SIM_ATTACH_BLOCK_DEVICE ? "" : "absent");
  }
  g_assert_not_reached();
}

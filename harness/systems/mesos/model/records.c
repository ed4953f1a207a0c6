/* Mesos writes protocol buffers. These are key files, so that people can read and write them. */
#include "systems/mesos/model/records.h"

#include "base/error.h"

const SimNames mesos_state_names =
    SIM_NAMES("CREATED", "CONTROLLER_PUBLISH", "CONTROLLER_UNPUBLISH", "NODE_READY", "NODE_STAGE",
              "NODE_UNSTAGE", "VOL_READY", "NODE_PUBLISH", "NODE_UNPUBLISH", "PUBLISHED");
const SimNames mesos_operation_names = SIM_NAMES(NULL, "CREATE_DISK", "DESTROY_DISK", "DESTROY");

/* One group of a key file. */
typedef struct {
  GKeyFile *file;
  const char *name;
  SimArena *arena;
} Group;

static void put_text(const Group *group, const char *key, const char *value) {
  if (value != NULL)
    g_key_file_set_string(group->file, group->name, key, value);
}

static void put_flag(const Group *group, const char *key, gboolean value) {
  if (value)
    g_key_file_set_boolean(group->file, group->name, key, TRUE);
}

/* A map is a list of keys and values in turn, since a key file limits what a key may hold. */
static void put_map(const Group *group, const char *key, SimMap map) {
  if (map.len == 0)
    return;
  g_autoptr(GPtrArray) flat = g_ptr_array_new();
  SIM_EACH (pair, map) {
    g_ptr_array_add(flat, (gpointer)pair->key);
    g_ptr_array_add(flat, (gpointer)pair->value);
  }
  g_key_file_set_string_list(group->file, group->name, key, (const char *const *)flat->pdata,
                             flat->len);
}

static const char *get_text(const Group *group, const char *key) {
  g_autofree char *value = g_key_file_get_string(group->file, group->name, key, NULL);
  return sim_arena_intern(group->arena, value);
}

static gboolean get_flag(const Group *group, const char *key) {
  return g_key_file_get_boolean(group->file, group->name, key, NULL);
}

static SimStrings get_list(const Group *group, const char *key) {
  gsize len = 0;
  g_auto(GStrv) values = g_key_file_get_string_list(group->file, group->name, key, &len, NULL);
  if (len == 0)
    return (SimStrings){0};
  SimStrings list = {.items = sim_arena_array(group->arena, const char *, len), .len = (guint)len};
  for (guint i = 0; i < list.len; i++)
    list.items[i] = sim_arena_intern(group->arena, values[i]);
  return list;
}

static SimMap get_map(const Group *group, const char *key) {
  SimStrings flat = get_list(group, key);
  if (flat.len < 2)
    return (SimMap){0};
  SimMap map = {.items = sim_arena_array(group->arena, SimPair, flat.len / 2), .len = flat.len / 2};
  for (gsize i = 0; i < map.len; i++)
    map.items[i] = (SimPair){flat.items[2 * i], flat.items[2 * i + 1]};
  return map;
}

/* Leaves `*value` alone if the key is absent. */
static gboolean get_name(const Group *group, const char *key, const SimNames *names, int *value,
                         GError **error) {
  const char *text = get_text(group, key);
  if (text == NULL)
    return TRUE;
  *value = sim_names_find(names, text);
  return *value >= 0 || sim_fail(error, SIM_ERROR_INVALID, "its %s is %s", key, text);
}

static GKeyFile *load(const char *text, GError **error) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  /* GLib's own message depends on its version and the locale, and a report must not. */
  if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, NULL)) {
    sim_fail(error, SIM_ERROR_INVALID, "it is corrupt");
    return NULL;
  }
  return g_steal_pointer(&file);
}

char *mesos_volume_record_format(const MesosVolumeRecord *record) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  Group group = {.file = file, .name = "volume"};
  put_text(&group, "state", sim_name_of(&mesos_state_names, record->state));
  put_text(&group, "capability", sim_name_of(&sim_attachment_mode_names, record->attachment_mode));
  put_text(&group, "profile", record->profile);
  put_text(&group, "boot_id", record->boot_id);
  put_flag(&group, "node_publish_required", record->publish_required);
  put_map(&group, "context", record->context);
  put_map(&group, "publish_context", record->publish_context);
  return g_key_file_to_data(file, NULL, NULL);
}

gboolean mesos_volume_record_parse(const char *text, SimArena *arena, MesosVolumeRecord *out,
                                   GError **error) {
  g_autoptr(GKeyFile) file = load(text, error);
  Group group = {file, "volume", arena};
  int state = -1;
  int mode = SIM_ATTACH_FILE_SYSTEM;
  if (file == NULL || !get_name(&group, "state", &mesos_state_names, &state, error) ||
      !get_name(&group, "capability", &sim_attachment_mode_names, &mode, error))
    return FALSE;
  if (state < 0)
    return sim_fail(error, SIM_ERROR_INVALID, "its state is UNKNOWN");

  *out = (MesosVolumeRecord){
      .state = (MesosState)state,
      .attachment_mode = (SimAttachmentMode)mode,
      .profile = get_text(&group, "profile"),
      .boot_id = get_text(&group, "boot_id"),
      .publish_required = get_flag(&group, "node_publish_required"),
      .context = get_map(&group, "context"),
      .publish_context = get_map(&group, "publish_context"),
  };
  return TRUE;
}

char *mesos_disk_record_format(const MesosDiskRecord *record) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  const MesosResource *resource = &record->resource;
  Group group = {.file = file, .name = "resource"};
  put_text(&group, "type", sim_name_of(&mesos_disk_type_names, resource->type));
  put_text(&group, "id", resource->id);
  put_text(&group, "profile", resource->profile);
  g_key_file_set_uint64(file, group.name, "size", resource->size);
  put_map(&group, "context", resource->context);
  put_flag(&group, "persistent", resource->persistent);

  const MesosOperation *pending = &record->pending;
  if (pending->kind != MESOS_NO_OPERATION) {
    group.name = "operation";
    put_text(&group, "kind", sim_name_of(&mesos_operation_names, pending->kind));
    put_text(&group, "uuid", pending->uuid);
    put_text(&group, "type", sim_name_of(&mesos_disk_type_names, pending->type));
    put_text(&group, "profile", pending->profile);
    g_key_file_set_uint64(file, group.name, "size", pending->size);
  }
  return g_key_file_to_data(file, NULL, NULL);
}

static gboolean get_operation(const Group *group, MesosOperation *out, GError **error) {
  int kind = MESOS_NO_OPERATION;
  int type = MESOS_DISK_NONE;
  if (!get_name(group, "kind", &mesos_operation_names, &kind, error) ||
      !get_name(group, "type", &mesos_disk_type_names, &type, error))
    return FALSE;
  *out = (MesosOperation){
      .kind = (MesosOperationKind)kind,
      .uuid = get_text(group, "uuid"),
      .type = (MesosDiskType)type,
      .profile = get_text(group, "profile"),
      .size = g_key_file_get_uint64(group->file, group->name, "size", NULL),
  };
  return TRUE;
}

gboolean mesos_disk_record_parse(const char *text, SimArena *arena, MesosDiskRecord *out,
                                 GError **error) {
  g_autoptr(GKeyFile) file = load(text, error);
  Group group = {file, "resource", arena};
  int type = MESOS_DISK_NONE;
  if (file == NULL || !get_name(&group, "type", &mesos_disk_type_names, &type, error) ||
      !get_operation(&(Group){file, "operation", arena}, &out->pending, error))
    return FALSE;

  out->resource = (MesosResource){
      .type = (MesosDiskType)type,
      .id = get_text(&group, "id"),
      .profile = get_text(&group, "profile"),
      .size = g_key_file_get_uint64(file, group.name, "size", NULL),
      .context = get_map(&group, "context"),
      .persistent = get_flag(&group, "persistent"),
  };
  if (out->pending.kind > MESOS_CREATE_DISK && out->resource.id == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "its operation needs a resource with an id");
  if (out->pending.kind == MESOS_CREATE_DISK &&
      (out->pending.profile == NULL || out->pending.uuid == NULL))
    return sim_fail(error, SIM_ERROR_INVALID, "its operation needs a profile and a uuid");
  return TRUE;
}

char *mesos_container_record_format(const MesosContainerRecord *record) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  Group group = {.file = file, .name = "container"};
  put_text(&group, "boot_id", record->boot_id);
  g_key_file_set_string_list(file, group.name, "volumes", record->volumes.items,
                             record->volumes.len);
  return g_key_file_to_data(file, NULL, NULL);
}

gboolean mesos_container_record_parse(const char *text, SimArena *arena, MesosContainerRecord *out,
                                      GError **error) {
  g_autoptr(GKeyFile) file = load(text, error);
  if (file == NULL)
    return FALSE;
  Group group = {file, "container", arena};
  *out = (MesosContainerRecord){get_text(&group, "boot_id"), get_list(&group, "volumes")};
  return TRUE;
}

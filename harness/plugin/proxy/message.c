/* Requests, from the system's terms into the driver's. protobuf-c keeps the fields that csi.proto
 * leaves out, at any depth, and writes them again as they came. */
#include "plugin/proxy/state.h"

static const ProtobufCMessageDescriptor *const request_types[SIM_N_CALLS] = {
    [SIM_CALL_CREATE_VOLUME] = &csi__create_request__descriptor,
    [SIM_CALL_DELETE_VOLUME] = &csi__delete_request__descriptor,
    [SIM_CALL_CONTROLLER_PUBLISH] = &csi__controller_publish_request__descriptor,
    [SIM_CALL_CONTROLLER_UNPUBLISH] = &csi__controller_unpublish_request__descriptor,
    [SIM_CALL_CONTROLLER_EXPAND] = &csi__controller_expand_request__descriptor,
    [SIM_CALL_VALIDATE_CAPABILITIES] = &csi__validate_request__descriptor,
    [SIM_CALL_LIST_VOLUMES] = &csi__list_request__descriptor,
    [SIM_CALL_GET_CAPACITY] = &csi__empty__descriptor,
    [SIM_CALL_NODE_STAGE] = &csi__stage_request__descriptor,
    [SIM_CALL_NODE_UNSTAGE] = &csi__unmount_request__descriptor,
    [SIM_CALL_NODE_PUBLISH] = &csi__publish_request__descriptor,
    [SIM_CALL_NODE_UNPUBLISH] = &csi__unmount_request__descriptor,
    [SIM_CALL_NODE_EXPAND] = &csi__node_expand_request__descriptor,
    [SIM_CALL_NODE_GET_STATS] = &csi__stats_request__descriptor,
    [SIM_CALL_PROBE] = &csi__empty__descriptor,
};

char *proxy_method(SimCall call) {
  const char *service = sim_call_is_node(call) ? "Node" : "Controller";
  return g_strconcat("/csi.v1.", call == SIM_CALL_PROBE ? "Identity" : service, "/",
                     sim_name_of(&sim_call_names, call), NULL);
}

static void *take_from_arena(void *arena, size_t size) {
  return sim_arena_alloc(arena, size);
}

static void leave_to_arena(void *arena G_GNUC_UNUSED, void *pointer G_GNUC_UNUSED) {
}

gpointer proxy_unpack(const ProtobufCMessageDescriptor *type, GBytes *bytes, SimArena *arena) {
  gsize size = 0;
  const guint8 *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
  ProtobufCAllocator allocator = {take_from_arena, leave_to_arena, arena};
  return protobuf_c_message_unpack(type, &allocator, size, size > 0 ? data : (const guint8 *)"");
}

GBytes *proxy_pack(const ProtobufCMessage *message) {
  gsize size = protobuf_c_message_get_packed_size(message);
  guint8 *data = g_malloc(size + 1);
  protobuf_c_message_pack(message, data);
  return g_bytes_new_take(data, size);
}

/* A request of any call. Each setter does nothing if this one has no such field. */
typedef struct {
  ProtobufCMessage *message;
  SimArena *scratch;
} Draft;

static const ProtobufCFieldDescriptor *find_field(Draft draft, const char *name) {
  return protobuf_c_message_descriptor_get_field_by_name(draft.message->descriptor, name);
}

#define MEMBER(Type, draft, offset) G_STRUCT_MEMBER(Type, (draft).message, (offset))

/* Sets a string, a message or, with a `count`, a list. Does nothing if `value` is NULL. */
static void set(Draft draft, const char *name, gconstpointer value, gsize count) {
  const ProtobufCFieldDescriptor *field = find_field(draft, name);
  if (field == NULL || value == NULL)
    return;
  MEMBER(gconstpointer, draft, field->offset) = value;
  if (field->label == PROTOBUF_C_LABEL_REPEATED)
    MEMBER(size_t, draft, field->quantifier_offset) = count;
}

/* Adds the pairs whose keys the field lacks. */
static void add_pairs(Draft draft, const char *name, SimMap additions) {
  const ProtobufCFieldDescriptor *field = additions.len > 0 ? find_field(draft, name) : NULL;
  if (field == NULL)
    return;
  SimMap given = csi_map(draft.scratch, MEMBER(Csi__Pair **, draft, field->offset),
                         MEMBER(size_t, draft, field->quantifier_offset));
  SimMap all = {sim_arena_array(draft.scratch, SimPair, given.len + additions.len)};
  SIM_EACH (pair, given)
    all.items[all.len++] = *pair;
  SIM_EACH (pair, additions)
    if (sim_map_get(given, pair->key) == NULL)
      all.items[all.len++] = *pair;
  set(draft, name, csi_pairs(draft.scratch, all), all.len);
}

static gpointer new_message(Draft draft, const ProtobufCMessageDescriptor *type) {
  gpointer message = sim_arena_alloc(draft.scratch, type->sizeof_message);
  protobuf_c_message_init(type, message);
  return message;
}

static void set_capability(Draft draft, const SimCapability *wanted) {
  if (wanted->access_mode == SIM_ACCESS_NONE)
    return;
  Csi__VolumeCapability *capability = new_message(draft, &csi__volume_capability__descriptor);
  capability->access_mode = new_message(draft, &csi__choice__descriptor);
  capability->access_mode->value = (gint32)wanted->access_mode;
  if (wanted->attachment_mode == SIM_ATTACH_BLOCK_DEVICE) {
    capability->block = new_message(draft, &csi__empty__descriptor);
  } else {
    capability->mount = new_message(draft, &csi__mount_volume__descriptor);
    capability->mount->fs_type = (char *)(wanted->fs_type != NULL ? wanted->fs_type : "");
    capability->mount->mount_flags = (char **)wanted->mount_flags.items;
    capability->mount->n_mount_flags = wanted->mount_flags.len;
  }
  set(draft, "volume_capability", capability, 0);
  set(draft, "volume_capabilities", sim_arena_copy(draft.scratch, &capability, sizeof(gpointer)),
      1);
}

/* What a model's request holds, but for what translate() sets. */
static void fill(Draft draft, const SimRequest *request) {
  set(draft, "name", request->name, 0);
  set_capability(draft, &request->capability);
  if (request->required_bytes != 0 || request->limit_bytes != 0) {
    Csi__CapacityRange *range = new_message(draft, &csi__capacity_range__descriptor);
    range->required_bytes = (gint64)request->required_bytes;
    range->limit_bytes = (gint64)request->limit_bytes;
    set(draft, "capacity_range", range, 0);
  }
  const ProtobufCFieldDescriptor *readonly = find_field(draft, "readonly");
  if (readonly != NULL)
    MEMBER(protobuf_c_boolean, draft, readonly->offset) = request->readonly;
  add_pairs(draft, "volume_context", request->volume_context);
  add_pairs(draft, "publish_context", request->publish_context);
  add_pairs(draft, "secrets", request->secrets);
  add_pairs(draft, "parameters", request->parameters);
}

/* A path that is not inside the plugin's root goes as the system wrote it. */
static const char *path_for_driver(Draft draft, const char *relative, const char *written) {
  if (relative == NULL || relative[0] == '/' || written[0] != '/')
    return written;
  return sim_arena_printf(draft.scratch, PROXY_ROOT "/%s", relative);
}

static void translate(Draft draft, const Proxy *proxy, const SimCallInfo *call) {
  const SimRequest *request = call->request;
  const ProxyVolume *volume = g_hash_table_lookup(proxy->volumes, call->backing);
  set(draft, "volume_id", volume != NULL ? volume->id : request->volume_id, 0);
  set(draft, "node_id", call->node ? proxy_node(proxy, call->node)->id : request->node_id, 0);

  const char *staging = path_for_driver(draft, call->staging_path, request->staging_path);
  const char *target = path_for_driver(draft, call->target_path, request->target_path);
  set(draft, "staging_target_path", staging, 0);
  set(draft, "target_path", target, 0);
  set(draft, "volume_path", target, 0);
  set(draft, "path", request->call == SIM_CALL_NODE_UNSTAGE ? staging : target, 0);

  if (volume != NULL)
    add_pairs(draft, "volume_context", volume->context);
  add_pairs(draft, "secrets", proxy->spec->secrets);
  if (request->call == SIM_CALL_CREATE_VOLUME)
    add_pairs(draft, "parameters", proxy->spec->parameters);
}

GBytes *proxy_encode(const Proxy *proxy, const SimCallInfo *call, GBytes *encoded) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  Draft draft = {proxy_unpack(request_types[call->request->call], encoded, scratch), scratch};
  if (encoded == NULL)
    fill(draft, call->request);
  translate(draft, proxy, call);
  return proxy_pack(draft.message);
}

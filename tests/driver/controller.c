/* The Controller service. A volume exists while it has the record "capacity". */
#include "driver.h"

#define ATTACHED "attached-"

static void get_capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  const Driver *driver = data;
  const CsiOffer offers[] = {{TRUE, CSI_CREATE_DELETE_VOLUME},
                             {driver->attaches, CSI_PUBLISH_UNPUBLISH_VOLUME}};
  csi_send_offers(call, offers, G_N_ELEMENTS(offers));
}

static char *id_for(const Driver *driver, const char *name) {
  g_autofree char *digest = driver->fault == FAULT_RANDOM_IDS
                                ? g_uuid_string_random()
                                : g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  return g_strdup_printf("vol-%.12s", digest);
}

static gboolean make_volume(GrpcCall *call, const Driver *driver, const char *id,
                            gint64 *capacity) {
  g_autofree char *recorded = store_read(driver, id, "capacity");
  if (recorded != NULL) {
    gint64 required = *capacity;
    *capacity = g_ascii_strtoll(recorded, NULL, 10);
    return driver_check(call, *capacity >= required, SIM_CODE_ALREADY_EXISTS, "it is smaller");
  }
  g_autofree char *data = store_path(driver, id, "data");
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, *capacity);
  return driver_check_errno(
      call, g_mkdir_with_parents(data, 0755) == 0 && store_write(driver, id, "capacity", text),
      "make the volume");
}

/* The context that it gives is the parameters and the ID, which the Node service insists on. */
static void create_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__CreateRequest *in = message;
  g_autofree char *id = id_for(data, in->name);
  Csi__Volume volume = CSI__VOLUME__INIT;
  volume.capacity_bytes = in->capacity_range != NULL ? in->capacity_range->required_bytes : 0;
  if (!driver_check(call, in->name[0] != '\0' && in->n_volume_capabilities > 0,
                    SIM_CODE_INVALID_ARGUMENT, "a field is missing") ||
      !driver_check_secrets(call, data, in->secrets, in->n_secrets) ||
      !make_volume(call, data, id, &volume.capacity_bytes))
    return;

  g_autoptr(SimArena) scratch = sim_arena_new();
  SimMap context = {sim_arena_array(scratch, SimPair, in->n_parameters + 1)};
  context.items[context.len++] = (SimPair){"id", id};
  for (gsize i = 0; i < in->n_parameters; i++)
    context.items[context.len++] = (SimPair){in->parameters[i]->key, in->parameters[i]->value};
  volume.volume_id = id;
  volume.volume_context = csi_pairs(scratch, context);
  volume.n_volume_context = context.len;
  /* Fields that csi.proto lacks go back, for the test that they pass both ways. */
  volume.base.unknown_fields = in->base.unknown_fields;
  volume.base.n_unknown_fields = in->base.n_unknown_fields;
  Csi__CreateResponse reply = CSI__CREATE_RESPONSE__INIT;
  reply.volume = &volume;
  grpc_call_send(call, &reply.base);
}

static void delete_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__DeleteRequest *in = message;
  const Driver *driver = data;
  if (!driver_check(call, in->volume_id[0] != '\0', SIM_CODE_INVALID_ARGUMENT, "no volume ID"))
    return;
  g_auto(GStrv) attachments = store_list(driver, in->volume_id, ATTACHED);
  g_autofree char *path = store_path(driver, in->volume_id, NULL);
  if (driver_check(call, attachments[0] == NULL || driver->fault == FAULT_DELETE_IN_USE,
                   SIM_CODE_FAILED_PRECONDITION, "it is attached") &&
      driver_check_errno(call, store_remove(path), "remove the volume"))
    driver_send_empty(call);
}

static gboolean is_attached_elsewhere(const Driver *driver, const char *id, const char *record) {
  g_auto(GStrv) attachments = store_list(driver, id, ATTACHED);
  return g_strv_length(attachments) > (g_strv_contains((const char **)attachments, record) ? 1 : 0);
}

static void attach(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ControllerPublishRequest *in = message;
  const Driver *driver = data;
  SimAccessMode mode = csi_capability(in->volume_capability).access_mode;
  g_autofree char *record = g_strconcat(ATTACHED, in->node_id, NULL);
  if (!driver_check(call, driver->attaches, SIM_CODE_UNIMPLEMENTED, "it does not attach") ||
      !driver_check(call, in->volume_id[0] != '\0' && in->node_id[0] != '\0' && mode != 0,
                    SIM_CODE_INVALID_ARGUMENT, "a field is missing") ||
      !driver_check_secrets(call, driver, in->secrets, in->n_secrets) ||
      !driver_check_exists(call, driver, in->volume_id) ||
      !driver_check(call, g_str_has_prefix(in->node_id, "id-"), SIM_CODE_NOT_FOUND,
                    "there is no such node") ||
      !driver_check(call,
                    !sim_access_is_single_node(mode) ||
                        !is_attached_elsewhere(driver, in->volume_id, record),
                    SIM_CODE_FAILED_PRECONDITION, "it is attached to another node") ||
      !driver_check_errno(call, store_write(driver, in->volume_id, record, "yes"), "attach"))
    return;

  g_autoptr(SimArena) scratch = sim_arena_new();
  Csi__ControllerPublishResponse reply = CSI__CONTROLLER_PUBLISH_RESPONSE__INIT;
  reply.publish_context = csi_pairs(scratch, (SimMap){&(SimPair){"node", in->node_id}, 1});
  reply.n_publish_context = 1;
  grpc_call_send(call, &reply.base);
}

static void detach(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ControllerUnpublishRequest *in = message;
  const Driver *driver = data;
  if (!driver_check(call, driver->attaches, SIM_CODE_UNIMPLEMENTED, "it does not attach") ||
      !driver_check(call, in->volume_id[0] != '\0', SIM_CODE_INVALID_ARGUMENT, "no volume ID"))
    return;
  g_auto(GStrv) records = store_list(driver, in->volume_id, ATTACHED);
  for (char **record = records; *record != NULL; record++) {
    g_autofree char *path = store_path(driver, in->volume_id, *record);
    if ((in->node_id[0] == '\0' || g_str_equal(*record + strlen(ATTACHED), in->node_id)) &&
        !driver_check_errno(call, store_remove(path), "detach"))
      return;
  }
  driver_send_empty(call);
}

static void validate(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ValidateRequest *in = message;
  const Driver *driver = data;
  if (!driver_check(call, in->volume_id[0] != '\0' && in->n_volume_capabilities > 0,
                    SIM_CODE_INVALID_ARGUMENT, "a field is missing") ||
      !driver_check_exists(call, driver, in->volume_id))
    return;
  Csi__Confirmation confirmation = CSI__CONFIRMATION__INIT;
  confirmation.volume_capabilities = in->volume_capabilities;
  confirmation.n_volume_capabilities = in->n_volume_capabilities;
  Csi__ValidateResponse reply = CSI__VALIDATE_RESPONSE__INIT;
  reply.confirmed = &confirmation;
  for (gsize i = 0; i < in->n_volume_capabilities; i++) {
    SimCapability capability = csi_capability(in->volume_capabilities[i]);
    if (capability.attachment_mode != SIM_ATTACH_FILE_SYSTEM ||
        (driver->single_node && !sim_access_is_single_node(capability.access_mode)))
      reply.confirmed = NULL;
  }
  grpc_call_send(call, &reply.base);
}

#define METHOD(name, request, handler) DRIVER_METHOD("Controller", name, request, handler)

const GrpcMethod driver_controller_methods[] = {
    METHOD("ControllerGetCapabilities", empty, get_capabilities),
    METHOD("CreateVolume", create_request, create_volume),
    METHOD("DeleteVolume", delete_request, delete_volume),
    METHOD("ControllerPublishVolume", controller_publish_request, attach),
    METHOD("ControllerUnpublishVolume", controller_unpublish_request, detach),
    METHOD("ValidateVolumeCapabilities", validate_request, validate),
    {0},
};

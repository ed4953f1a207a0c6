/* The Node service. It goes by the kernel's table, which outlives a kill at any point. */
#include <errno.h>
#include <libmount.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "driver.h"

typedef enum {
  SHOWS_NOTHING,
  SHOWS_VOLUME,
  SHOWS_ANOTHER,
} Shows;

static Shows look_at(const char *path, const char *id) {
  struct libmnt_table *table = mnt_new_table_from_file("/proc/self/mountinfo");
  struct libmnt_fs *top = mnt_table_find_target(table, path, MNT_ITER_BACKWARD);
  g_autofree char *data = g_strconcat("/", id, "/data", NULL);
  Shows shows = SHOWS_NOTHING;
  if (top != NULL)
    shows = strstr(mnt_fs_get_root(top), data) != NULL ? SHOWS_VOLUME : SHOWS_ANOTHER;
  mnt_unref_table(table);
  return shows;
}

/* The name of the record of what was asked for on `path`. */
static char *record_for(const Driver *driver, const char *path) {
  return g_strdup_printf("mount-%s-%x", driver->node_id, g_str_hash(path));
}

static gboolean check_contexts(GrpcCall *call, const Driver *driver, const char *id,
                               SimMap volume_context, SimMap publish_context) {
  return driver_check_exists(call, driver, id) &&
         driver_check(call, g_strcmp0(sim_map_get(volume_context, "id"), id) == 0,
                      SIM_CODE_INVALID_ARGUMENT, "the volume context is not the volume's") &&
         driver_check(call,
                      !driver->attaches ||
                          g_strcmp0(sim_map_get(publish_context, "node"), driver->node_id) == 0,
                      SIM_CODE_FAILED_PRECONDITION, "the publish context is not for this node");
}

static gboolean bind_mount(GrpcCall *call, const char *source, const char *target) {
  return driver_check_errno(call, mount(source, target, NULL, MS_BIND, NULL) == 0, "mount");
}

static char *staging_directory(const Driver *driver, const char *path, const char *id) {
  return g_build_filename(path, driver->stages_inside && path[0] != '\0' ? id : NULL, NULL);
}

static void stage(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__StageRequest *in = message;
  const Driver *driver = data;
  g_autofree char *path = staging_directory(driver, in->staging_target_path, in->volume_id);
  g_autoptr(SimArena) scratch = sim_arena_new();
  if (!driver_check(call, driver->stages, SIM_CODE_UNIMPLEMENTED, "it does not stage") ||
      !driver_check(call, in->volume_id[0] != '\0' && path[0] != '\0' && in->volume_capability,
                    SIM_CODE_INVALID_ARGUMENT, "a field is missing") ||
      !driver_check_secrets(call, driver, in->secrets, in->n_secrets) ||
      !check_contexts(call, driver, in->volume_id, CSI_MAP(scratch, in, volume_context),
                      CSI_MAP(scratch, in, publish_context)))
    return;
  if (driver->stages_inside)
    mkdir(path, 0750);
  Shows shows = driver->fault == FAULT_STACK_MOUNTS ? SHOWS_NOTHING : look_at(path, in->volume_id);
  g_autofree char *source = store_path(driver, in->volume_id, "data");
  g_autofree char *record = record_for(driver, path);
  if (driver_check(call, shows != SHOWS_ANOTHER, SIM_CODE_ALREADY_EXISTS, "the path is taken") &&
      (shows == SHOWS_VOLUME || bind_mount(call, source, path)) &&
      driver_check_errno(call, store_write(driver, in->volume_id, record, "staged"), "record it"))
    driver_send_empty(call);
}

static gulong flags_for(const Driver *driver, const Csi__PublishRequest *in) {
  gboolean no_exec =
      driver->fault != FAULT_IGNORE_FLAGS &&
      sim_strings_contain(csi_capability(in->volume_capability).mount_flags, "noexec");
  return (in->readonly && driver->fault != FAULT_IGNORE_READONLY ? MS_RDONLY : 0) |
         (no_exec ? MS_NOEXEC : 0);
}

static gboolean mount_target(GrpcCall *call, const Driver *driver, const Csi__PublishRequest *in) {
  g_autofree char *data = store_path(driver, in->volume_id, "data");
  g_autofree char *staged = staging_directory(driver, in->staging_target_path, in->volume_id);
  const char *source = driver->stages ? staged : data;
  return driver_check(call, !driver->stages || look_at(source, in->volume_id) == SHOWS_VOLUME,
                      SIM_CODE_FAILED_PRECONDITION, "it is not staged there") &&
         driver_check_errno(call, mkdir(in->target_path, 0750) == 0 || errno == EEXIST,
                            "make the target") &&
         (driver->fault == FAULT_SKIP_MOUNT || bind_mount(call, source, in->target_path));
}

static gboolean publish_on(GrpcCall *call, const Driver *driver, const Csi__PublishRequest *in) {
  Shows shows = look_at(in->target_path, in->volume_id);
  if ((shows == SHOWS_ANOTHER && driver->fault == FAULT_ANY_MOUNT) ||
      (shows == SHOWS_VOLUME && driver->fault == FAULT_TRUST_RECORDS))
    return TRUE;
  const char *wanted = in->readonly ? "read-only" : "writable";
  g_autofree char *record = record_for(driver, in->target_path);
  g_autofree char *before =
      shows == SHOWS_VOLUME ? store_read(driver, in->volume_id, record) : NULL;
  gulong flags = flags_for(driver, in);
  return driver_check(call, shows != SHOWS_ANOTHER && (!before || g_str_equal(before, wanted)),
                      SIM_CODE_ALREADY_EXISTS, "the target is taken") &&
         (shows == SHOWS_VOLUME || mount_target(call, driver, in)) &&
         driver_check_errno(call,
                            flags == 0 || mount(NULL, in->target_path, NULL,
                                                MS_REMOUNT | MS_BIND | MS_NOSUID | MS_NODEV | flags,
                                                NULL) == 0,
                            "set the mount's flags") &&
         driver_check_errno(call, store_write(driver, in->volume_id, record, wanted), "record it");
}

static void publish(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__PublishRequest *in = message;
  Driver *driver = data;
  if (driver->fault == FAULT_EXIT_ON_PUBLISH && !driver_check(call, FALSE, 0, "giving up"))
    _exit(3);
  if (driver->fault == FAULT_HANG_ON_PUBLISH)
    pause();
  g_autoptr(SimArena) scratch = sim_arena_new();
  if (!driver_check(call,
                    in->volume_id[0] != '\0' && in->target_path[0] != '\0' && in->volume_capability,
                    SIM_CODE_INVALID_ARGUMENT, "a field is missing") ||
      !check_contexts(call, driver, in->volume_id, CSI_MAP(scratch, in, volume_context),
                      CSI_MAP(scratch, in, publish_context)) ||
      !publish_on(call, driver, in))
    return;
  driver->n_published++;
  driver_send_empty(call);
}

/* Returns whether the volume is gone from the path, and says whether another is there. */
static gboolean unmount(GrpcCall *call, const Driver *driver, const Csi__UnmountRequest *in,
                        Shows *out_shows) {
  if (!driver_check(call, in->volume_id[0] != '\0' && in->path[0] != '\0',
                    SIM_CODE_INVALID_ARGUMENT, "a field is missing"))
    return FALSE;
  *out_shows = look_at(in->path, in->volume_id);
  if (*out_shows == SHOWS_ANOTHER && driver->fault == FAULT_UNMOUNT_ANY)
    *out_shows = SHOWS_VOLUME;
  g_autofree char *record = record_for(driver, in->path);
  g_autofree char *path = store_path(driver, in->volume_id, record);
  if (driver->fault == FAULT_TRUST_RECORDS && access(path, F_OK) != 0)
    *out_shows = SHOWS_ANOTHER;
  if (*out_shows == SHOWS_VOLUME && umount2(in->path, UMOUNT_NOFOLLOW) != 0) {
    *out_shows = SHOWS_ANOTHER;
    return driver->fault == FAULT_IGNORE_ERRORS || driver_check_errno(call, FALSE, "unmount");
  }
  return driver_check_errno(call, unlink(path) == 0 || errno == ENOENT, "remove the record");
}

static void unpublish(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__UnmountRequest *in = message;
  Driver *driver = data;
  Shows shows = SHOWS_NOTHING;
  if (!unmount(call, driver, in, &shows) ||
      !driver_check(call, shows != SHOWS_NOTHING || driver->fault != FAULT_REFUSE_REPEAT,
                    SIM_CODE_INTERNAL, "nothing is mounted there") ||
      !driver_check_errno(call,
                          shows == SHOWS_ANOTHER || driver->fault == FAULT_KEEP_TARGET ||
                              rmdir(in->path) == 0 || errno == ENOENT,
                          "remove the target"))
    return;
  driver->n_published--;
  driver_send_empty(call);
}

static void unstage(GrpcCall *call, gconstpointer message, gpointer data) {
  const Driver *driver = data;
  Csi__UnmountRequest request = *(const Csi__UnmountRequest *)message;
  const Csi__UnmountRequest *in = &request;
  g_autofree char *path = staging_directory(driver, in->path, in->volume_id);
  request.path = path;
  Shows shows = SHOWS_NOTHING;
  if (!driver_check(call, driver->stages, SIM_CODE_UNIMPLEMENTED, "it does not stage") ||
      !driver_check(call, driver->fault != FAULT_COUNT_PUBLISHES || driver->n_published <= 0,
                    SIM_CODE_INTERNAL, "it is still published") ||
      (driver->fault != FAULT_SKIP_UNMOUNT && !unmount(call, driver, in, &shows)))
    return;
  if (driver->stages_inside)
    rmdir(path);
  if (driver->fault == FAULT_WIPE_ON_UNSTAGE)
    store_wipe_data(driver, in->volume_id);
  driver_send_empty(call);
}

static void get_capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  csi_send_offers(call, &(CsiOffer){((const Driver *)data)->stages, CSI_STAGE_UNSTAGE_VOLUME}, 1);
}

static void get_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  Csi__NodeInfo reply = CSI__NODE_INFO__INIT;
  reply.node_id = (char *)((const Driver *)data)->node_id;
  grpc_call_send(call, &reply.base);
}

#define METHOD(name, request, handler) DRIVER_METHOD("Node", name, request, handler)

const GrpcMethod driver_node_methods[] = {
    METHOD("NodeGetCapabilities", empty, get_capabilities),
    METHOD("NodeGetInfo", empty, get_info),
    METHOD("NodeStageVolume", stage_request, stage),
    METHOD("NodeUnstageVolume", unmount_request, unstage),
    METHOD("NodePublishVolume", publish_request, publish),
    METHOD("NodeUnpublishVolume", unmount_request, unpublish),
    {0},
};

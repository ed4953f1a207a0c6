#include "systems/mesos/model/volume.h"

#include "systems/mesos/model/checkpoint.h"
#include "systems/mesos/model/paths.h"
#include "systems/mesos/model/rpc.h"

char *mesos_volume_state_path(const char *id) {
  return mesos_path(MESOS_VOLUMES_DIR, id, "/volume" MESOS_STATE_SUFFIX);
}

char *mesos_volume_target_path(const MesosHost *host, const char *id) {
  return mesos_path(MESOS_MOUNTS_DIR, id, mesos_has(host, MESOS_STAGING) ? "/target" : "");
}

static char *staging_path(const MesosVolume *volume) {
  return mesos_path(MESOS_MOUNTS_DIR, volume->entry->id, "/staging");
}

static char *for_plugin(const char *path) {
  return g_strconcat(MESOS_PLUGIN_ROOT "/", path, NULL);
}

static gboolean stages(const MesosHost *host) {
  return host->world->plugin.stage && mesos_has(host, MESOS_STAGING);
}

static gboolean plugin_owns_target(const MesosHost *host) {
  return mesos_has(host, MESOS_CSI_V1) && !mesos_has(host, MESOS_TARGET_PATH_EXISTS);
}

gboolean mesos_volume_save(MesosVolume *volume, GError **error) {
  g_autofree char *path = mesos_volume_state_path(volume->entry->id);
  g_autofree char *text = mesos_volume_record_format(&volume->record);
  if (!mesos_checkpoint(volume->host, path, text, error))
    return FALSE;
  mesos_entry_show_state(volume->entry, &volume->record);
  return TRUE;
}

static gboolean enter(MesosVolume *volume, MesosState state, GError **error) {
  volume->record.state = state;
  return mesos_volume_save(volume, error);
}

/* A move that the plugin has no call for can be made again after a restart, so it needs no
 * checkpoint. The releases that finish every move in recovery write one anyway. */
static gboolean skip_to(MesosVolume *volume, MesosState state, GError **error) {
  if (!mesos_has(volume->host, MESOS_LAZY_RECOVERY))
    return enter(volume, state, error);
  volume->record.state = state;
  mesos_entry_show_state(volume->entry, &volume->record);
  return TRUE;
}

static gboolean call_in(MesosVolume *volume, MesosState transient, SimRequest *request,
                        SimResponse *out, GError **error) {
  MesosHost *host = volume->host;
  MesosState before = volume->record.state;
  if (before != transient && !enter(volume, transient, error))
    return FALSE;

  request->volume_id = volume->entry->id;
  if (mesos_call(host, request, out, error))
    return TRUE;
  if (!mesos_has(host, MESOS_KEEP_TRANSIENT) && before != transient) {
    mesos_note(host, volume->entry, "Mesos assumes that the failed call changed nothing");
    enter(volume, before, NULL);
  }
  return FALSE;
}

static SimRequest upward_request(const MesosVolume *volume, SimCall call) {
  return (SimRequest){
      .call = call,
      .capability = mesos_capability(volume->record.attachment_mode),
      .volume_context = volume->record.context,
      .publish_context = volume->record.publish_context,
  };
}

static gboolean make_dir(const MesosHost *host, const char *path, GError **error) {
  int errnum = sim_root_mkdir_all(host->node->root, path, 0755);
  return errnum == 0 || mesos_fail_errno(error, errnum, "cannot make %s", path);
}

static gboolean assert_exists(MesosHost *host, const char *path, GError **error) {
  return mesos_exists(host, path) || mesos_abort(host, error, "%s does not exist", path);
}

static gboolean attach(MesosVolume *volume, GError **error) {
  if (!volume->host->world->plugin.attach)
    return skip_to(volume, MESOS_NODE_READY, error);

  SimRequest request = upward_request(volume, SIM_CALL_CONTROLLER_PUBLISH);
  request.node_id = volume->host->node->name;
  SimResponse response = {0};
  if (!call_in(volume, MESOS_CONTROLLER_PUBLISH, &request, &response, error))
    return FALSE;
  volume->record.publish_context = response.context;
  return enter(volume, MESOS_NODE_READY, error);
}

static gboolean detach(MesosVolume *volume, GError **error) {
  if (!volume->host->world->plugin.attach)
    return skip_to(volume, MESOS_CREATED, error);

  SimRequest request = {.call = SIM_CALL_CONTROLLER_UNPUBLISH, .node_id = volume->host->node->name};
  if (!call_in(volume, MESOS_CONTROLLER_UNPUBLISH, &request, NULL, error))
    return FALSE;
  volume->record.publish_context = (SimMap){0};
  return enter(volume, MESOS_CREATED, error);
}

static gboolean stage(MesosVolume *volume, GError **error) {
  MesosHost *host = volume->host;
  if (!stages(host)) {
    volume->record.boot_id = host->boot_id;
    return skip_to(volume, MESOS_VOL_READY, error);
  }

  g_autofree char *staging = staging_path(volume);
  g_autofree char *full_staging = for_plugin(staging);
  SimRequest request = upward_request(volume, SIM_CALL_NODE_STAGE);
  request.staging_path = full_staging;
  if (!make_dir(host, staging, error) || !call_in(volume, MESOS_NODE_STAGE, &request, NULL, error))
    return FALSE;
  volume->record.boot_id = host->boot_id;
  return enter(volume, MESOS_VOL_READY, error);
}

static gboolean unstage(MesosVolume *volume, GError **error) {
  if (!stages(volume->host)) {
    volume->record.boot_id = NULL;
    return skip_to(volume, MESOS_NODE_READY, error);
  }

  g_autofree char *staging = staging_path(volume);
  g_autofree char *full_staging = for_plugin(staging);
  SimRequest request = {.call = SIM_CALL_NODE_UNSTAGE, .staging_path = full_staging};
  if (!assert_exists(volume->host, staging, error) ||
      !call_in(volume, MESOS_NODE_UNSTAGE, &request, NULL, error))
    return FALSE;
  volume->record.boot_id = NULL;
  return enter(volume, MESOS_NODE_READY, error);
}

static gboolean prepare_target(const MesosVolume *volume, const char *target, GError **error) {
  /* The simulated plugin mounts a device on a file, which it makes under either CSI version. */
  if (!plugin_owns_target(volume->host) &&
      volume->record.attachment_mode != SIM_ATTACH_BLOCK_DEVICE)
    return make_dir(volume->host, target, error);
  g_autofree char *parent = g_path_get_dirname(target);
  return make_dir(volume->host, parent, error);
}

static gboolean publish(MesosVolume *volume, GError **error) {
  MesosHost *host = volume->host;
  g_autofree char *target = mesos_volume_target_path(host, volume->entry->id);
  g_autofree char *staging = staging_path(volume);
  g_autofree char *full_target = for_plugin(target);
  g_autofree char *full_staging = for_plugin(staging);
  SimRequest request = upward_request(volume, SIM_CALL_NODE_PUBLISH);
  request.target_path = full_target;
  request.staging_path = stages(host) ? full_staging : NULL;

  if (!prepare_target(volume, target, error) ||
      (stages(host) && !assert_exists(host, staging, error)) ||
      !call_in(volume, MESOS_NODE_PUBLISH, &request, NULL, error))
    return FALSE;
  if (mesos_has(host, MESOS_TARGET_CHECKS) && !mesos_exists(host, target))
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin did not make %s", target);

  if (mesos_has(host, MESOS_REPUBLISH))
    volume->record.publish_required = TRUE;
  return enter(volume, MESOS_PUBLISHED, error);
}

static gboolean unpublish(MesosVolume *volume, GError **error) {
  MesosHost *host = volume->host;
  gboolean checks = mesos_has(host, MESOS_TARGET_CHECKS);
  g_autofree char *target = mesos_volume_target_path(host, volume->entry->id);
  g_autofree char *full_target = for_plugin(target);
  SimRequest request = {.call = SIM_CALL_NODE_UNPUBLISH, .target_path = full_target};

  if ((plugin_owns_target(host) && !checks && !assert_exists(host, target, error)) ||
      !call_in(volume, MESOS_NODE_UNPUBLISH, &request, NULL, error))
    return FALSE;
  if (plugin_owns_target(host) && checks && mesos_exists(host, target))
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin did not remove %s", target);
  if (!enter(volume, MESOS_VOL_READY, error))
    return FALSE;

  int errnum = mesos_has(host, MESOS_CSI_V1) ? 0 : sim_root_remove_all(host->node->root, target);
  return errnum == 0 || mesos_fail_errno(error, errnum, "cannot remove %s", target);
}

typedef gboolean (*Move)(MesosVolume *volume, GError **error);

/* A call that went up can be undone at once. One that went down must be finished first. */
static const struct {
  Move up;
  Move down;
} moves[MESOS_N_STATES] = {
    [MESOS_CREATED] = {attach, NULL},
    [MESOS_CONTROLLER_PUBLISH] = {attach, detach},
    [MESOS_CONTROLLER_UNPUBLISH] = {detach, detach},
    [MESOS_NODE_READY] = {stage, detach},
    [MESOS_NODE_STAGE] = {stage, unstage},
    [MESOS_NODE_UNSTAGE] = {unstage, unstage},
    [MESOS_VOL_READY] = {publish, unstage},
    [MESOS_NODE_PUBLISH] = {publish, unpublish},
    [MESOS_NODE_UNPUBLISH] = {unpublish, unpublish},
    [MESOS_PUBLISHED] = {NULL, unpublish},
};

gboolean mesos_volume_climb(MesosVolume *volume, GError **error) {
  while (volume->record.state != MESOS_PUBLISHED)
    if (!moves[volume->record.state].up(volume, error))
      return FALSE;
  return TRUE;
}

gboolean mesos_volume_descend(MesosVolume *volume, MesosState floor, GError **error) {
  while (volume->record.state > floor)
    if (!moves[volume->record.state].down(volume, error))
      return FALSE;
  return TRUE;
}

gboolean mesos_volume_resume(MesosVolume *volume, GError **error) {
  MesosState state = volume->record.state;
  gboolean steady = state == MESOS_CREATED || state == MESOS_NODE_READY ||
                    state == MESOS_VOL_READY || state == MESOS_PUBLISHED;
  return steady || moves[state].up(volume, error);
}

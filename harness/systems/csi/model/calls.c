/* Making calls: those that a volume needs, and those that a step spells out. */
#include "base/error.h"
#include "csi/request.h"
#include "scenario/send.h"
#include "systems/csi/model/state.h"
#include "world/path.h"

#define FIRST_BACK_OFF SIM_SECOND
#define LONGEST_BACK_OFF (2 * SIM_MINUTE)

enum {
  DIRECTORY_MODE = 0750,
};

/* What a request is made from. Paths are relative to the node's root. */
typedef struct {
  const char *node_id;
  const char *staging_path;
  const char *target_path;
  SimCapability capability;
  gboolean read_only;
  guint64 capacity;
  SimMap publish_context;
} Arguments;

static Arguments arguments_for(const CoVolume *volume, const CoPlacement *placement,
                               const SimUse *use) {
  Arguments arguments = {.capability = {SIM_ACCESS_SINGLE_NODE_WRITER, SIM_ATTACH_FILE_SYSTEM},
                         .capacity = volume->spec->capacity};
  if (placement == NULL)
    return arguments;
  g_autofree char *staging = g_strconcat("staging/", volume->spec->id, NULL);
  arguments.node_id = placement->node->name;
  arguments.staging_path = sim_arena_intern(volume->co->world->arena, staging);
  arguments.publish_context = placement->publish_context;
  const SimMountSpec *mount = use != NULL ? use->spec : placement->mount;
  if (use != NULL || placement->mount != NULL) {
    arguments.capability.access_mode = mount->access_mode;
    arguments.capability.mount_flags = mount->mount_flags;
  }
  if (use != NULL) {
    arguments.target_path = use->target;
    arguments.read_only = use->spec->read_only || sim_access_is_reader_only(use->spec->access_mode);
  }
  return arguments;
}

static const char *for_plugin(SimWorld *world, const char *path) {
  g_autofree char *whole = path != NULL ? g_strconcat(CO_PLUGIN_ROOT "/", path, NULL) : NULL;
  return sim_arena_intern(world->arena, whole);
}

static SimRequest request_for(SimCall call, const CoVolume *volume, const Arguments *arguments) {
  SimWorld *world = volume->co->world;
  gboolean mounts = call == SIM_CALL_NODE_STAGE || call == SIM_CALL_NODE_PUBLISH;
  gboolean describes =
      mounts || call == SIM_CALL_CONTROLLER_PUBLISH || call == SIM_CALL_VALIDATE_CAPABILITIES;
  gboolean is_staging_call = call == SIM_CALL_NODE_STAGE || call == SIM_CALL_NODE_UNSTAGE;
  SimRequest request = {.call = call};

  if (call == SIM_CALL_CREATE_VOLUME)
    request.name = volume->spec->name;
  else
    request.volume_id = volume->id != NULL ? volume->id : volume->spec->external_id;
  if (call == SIM_CALL_CREATE_VOLUME || call == SIM_CALL_CONTROLLER_EXPAND ||
      call == SIM_CALL_NODE_EXPAND)
    request.required_bytes = arguments->capacity;
  if (call == SIM_CALL_CONTROLLER_PUBLISH || call == SIM_CALL_CONTROLLER_UNPUBLISH)
    request.node_id = arguments->node_id;
  if (describes || call == SIM_CALL_CREATE_VOLUME)
    request.capability = arguments->capability;
  if (describes)
    request.volume_context = volume->context;
  if (mounts)
    request.publish_context = arguments->publish_context;
  if (mounts || !sim_call_is_node(call))
    request.secrets = volume->spec->secrets;
  if (is_staging_call ||
      (sim_call_is_node(call) && call != SIM_CALL_NODE_UNPUBLISH && world->plugin.stage))
    request.staging_path = for_plugin(world, arguments->staging_path);
  if (sim_call_is_node(call) && !is_staging_call)
    request.target_path = for_plugin(world, arguments->target_path);
  request.readonly = call == SIM_CALL_NODE_PUBLISH && arguments->read_only;
  return request;
}

/* The directory that is the orchestrator's to make before the call, or to remove after it. */
static char *own_directory(SimCall call, const Arguments *arguments) {
  if (call == SIM_CALL_NODE_STAGE || call == SIM_CALL_NODE_UNSTAGE)
    return g_strdup(arguments->staging_path);
  if (call == SIM_CALL_NODE_PUBLISH || call == SIM_CALL_NODE_UNPUBLISH)
    return g_path_get_dirname(arguments->target_path);
  return NULL;
}

static int make_directory(SimNode *node, SimCall call, const Arguments *arguments) {
  g_autofree char *path = !sim_call_is_teardown(call) ? own_directory(call, arguments) : NULL;
  return path == NULL || sim_root_peek(node->root, path, NULL) == 0
             ? 0
             : sim_root_mkdir_all(node->root, path, DIRECTORY_MODE);
}

/* It stays if another target or a mount still needs it. */
static void remove_directory(SimNode *node, SimCall call, const Arguments *arguments) {
  g_autofree char *path = sim_call_is_teardown(call) ? own_directory(call, arguments) : NULL;
  if (path != NULL)
    sim_root_remove(node->root, path);
}

static void take_failure(const CoAction *action, SimCode code) {
  Co *co = action->volume->co;
  CoProgress *progress = action->progress;
  progress->back_off = progress->failed == action->call
                           ? MIN(2 * progress->back_off, LONGEST_BACK_OFF)
                           : FIRST_BACK_OFF;
  progress->failed = action->call;
  progress->retry_at = sim_now(co->world->sched) + progress->back_off;
  if (!sim_code_forbids_retry(action->call, code))
    return;

  progress->retry_at = SIM_FOREVER;
  if (sim_call_is_teardown(action->call) || action->placement == NULL)
    return;
  /* The next job to ask is a new request. */
  progress->failed = SIM_CALL_NONE;
  for (guint i = 0; i < action->placement->targets->len; i++) {
    const CoTarget *target = action->placement->targets->pdata[i];
    if (action->target != NULL ? target == action->target : target->admitted)
      co_fail_alloc(co, target->use->alloc);
  }
}

static void take_success(const CoAction *action, const SimResponse *response) {
  CoVolume *volume = action->volume;
  *action->progress = (CoProgress){sim_call_is_teardown(action->call) ? CO_UNDONE : CO_DONE};
  if (action->call == SIM_CALL_CREATE_VOLUME) {
    volume->id = response->volume_id;
    volume->context = response->context;
  } else if (action->call == SIM_CALL_CONTROLLER_PUBLISH) {
    action->placement->publish_context = response->context;
  } else if (action->target != NULL) {
    co_advance_alloc(volume->co, action->target->use->alloc);
  }
}

static void perform(const CoAction *action) {
  Co *co = action->volume->co;
  SimNode *server = co_server_for(action);
  Arguments arguments =
      arguments_for(action->volume, action->placement, action->target ? action->target->use : NULL);
  SimRequest request = request_for(action->call, action->volume, &arguments);
  action->progress->state = CO_UNSURE;

  int failure = make_directory(server, action->call, &arguments);
  if (failure != 0 && !sim_cancelled(co->world->sched)) {
    sim_world_note(co->world, server, NULL, "cannot make the directory for %s: %s",
                   sim_name_of(&sim_call_names, action->call), g_strerror(failure));
    take_failure(action, SIM_CODE_UNAVAILABLE);
    return;
  }
  SimResponse response = sim_plugin_call(co->plugin, server, &request, SIM_FOREVER);
  if (sim_cancelled(co->world->sched))
    return;
  if (response.code != SIM_CODE_OK) {
    take_failure(action, response.code);
    return;
  }
  take_success(action, &response);
  remove_directory(server, action->call, &arguments);
}

void co_reconcile(gpointer data) {
  CoVolume *volume = data;
  SimSched *sched = volume->co->world->sched;
  while (!sim_cancelled(sched)) {
    CoAction action;
    SimTime wake = SIM_FOREVER;
    if (co_next_action(volume, &action, &wake))
      perform(&action);
    else
      sim_cond_wait(sched, &volume->changed, wake == SIM_FOREVER ? wake : wake - sim_now(sched));
  }
}

static gboolean resolve_path(SimNode *node, const char *written, const char **path,
                             GError **error) {
  g_autoptr(GError) problem = NULL;
  if (written != NULL)
    *path = sim_path_resolve(node->world, node, written, &problem);
  return problem == NULL || sim_fail(error, SIM_ERROR_REFUSED, "%s", problem->message);
}

static gboolean apply(const SimSend *send, SimNode *node, Arguments *arguments, GError **error) {
  arguments->node_id = send->node_id != NULL ? send->node_id : arguments->node_id;
  arguments->capacity = send->capacity != 0 ? send->capacity : arguments->capacity;
  if (send->access_mode != SIM_ACCESS_NONE)
    arguments->capability.access_mode = send->access_mode;
  if (send->mount_flags.given)
    arguments->capability.mount_flags = send->mount_flags;
  if (arguments->target_path == NULL)
    arguments->target_path = "targets/sent/volume";
  return resolve_path(node, send->staging_path, &arguments->staging_path, error) &&
         resolve_path(node, send->target_path, &arguments->target_path, error);
}

static void omit(const SimSend *send, SimRequest *request) {
  const char **texts[] = {
      [SIM_OMIT_NAME] = &request->name,
      [SIM_OMIT_VOLUME_ID] = &request->volume_id,
      [SIM_OMIT_NODE_ID] = &request->node_id,
      [SIM_OMIT_STAGING_PATH] = &request->staging_path,
      [SIM_OMIT_TARGET_PATH] = &request->target_path,
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    if (sim_send_omits(send, i))
      *texts[i] = NULL;
  if (sim_send_omits(send, SIM_OMIT_CAPABILITY))
    request->capability = (SimCapability){0};
}

/* The orchestrator does not learn from it, but for a publish context that it would otherwise lack.
 */
gboolean co_send(Co *co, const SimStep *step, GError **error) {
  SimNode *node = sim_world_node(co->world, step->select.node);
  SimCall call = step->select.call;
  if (!sim_plugin_is_running(co->plugin, node))
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin is not running on %s", node->name);
  if (step->select.volume == NULL) {
    sim_plugin_call_as_written(co->plugin, node, &(SimRequest){.call = call});
    return TRUE;
  }

  CoVolume *volume = co_volume(co, step->select.volume);
  CoPlacement *placement = co_placement(volume, node);
  Arguments arguments = arguments_for(volume, placement, placement->newest_use);
  if (!apply(step->send, node, &arguments, error))
    return FALSE;
  SimRequest request = request_for(call, volume, &arguments);
  if (step->send->readonly != SIM_UNSET)
    request.readonly = step->send->readonly == SIM_YES;
  omit(step->send, &request);

  int failure = make_directory(node, call, &arguments);
  if (failure != 0)
    return sim_fail(error, SIM_ERROR_REFUSED, "cannot make its directory: %s", g_strerror(failure));
  SimResponse response = sim_plugin_call_as_written(co->plugin, node, &request);
  if (response.code == SIM_CODE_OK && call == SIM_CALL_CONTROLLER_PUBLISH)
    placement->publish_context = response.context;
  return TRUE;
}

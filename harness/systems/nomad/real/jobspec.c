#include "systems/nomad/real/jobspec.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/real/names.h"

#define NANOSECONDS(duration) ((duration)*1000)

/* The shortest that Nomad accepts. */
#define RESCHEDULE_DELAY (5 * SIM_SECOND)
/* Longer than any run, so that restarts are counted over all of it. */
#define RESTART_INTERVAL (24 * SIM_HOUR)

enum {
  STRONGEST_AFFINITY = 100,
  ALL_AT_ONCE = 100000,
};

/* A job of one group of one task, each borrowed from `request`. */
typedef struct {
  JsonObject *request, *job, *group, *task;
} Parts;

static Parts new_job(const char *id, const char *namespace, const char *type, gint64 variant) {
  Parts parts = {json_object_new()};
  parts.job = sim_json_add(parts.request, "Job");
  json_object_set_string_member(parts.job, "ID", id);
  json_object_set_string_member(parts.job, "Namespace", namespace);
  json_object_set_string_member(parts.job, "Type", type);
  sim_json_set_strings(parts.job, "Datacenters",
                       (SimStrings){(const char *[]){NOMAD_REAL_DATACENTER}, 1});

  parts.group = sim_json_append(parts.job, "TaskGroups");
  json_object_set_string_member(parts.group, "Name", "group");
  json_object_set_int_member(sim_json_add(parts.group, "EphemeralDisk"), "SizeMB", 10);

  parts.task = sim_json_append(parts.group, "Tasks");
  json_object_set_string_member(parts.task, "Name", "task");
  json_object_set_string_member(parts.task, "Driver", NOMAD_REAL_TASK_DRIVER_NAME);
  json_object_set_int_member(sim_json_add(parts.task, "Config"), "variant", variant);

  JsonObject *resources = sim_json_add(parts.task, "Resources");
  json_object_set_int_member(resources, "CPU", 1);
  json_object_set_int_member(resources, "MemoryMB", 10);
  JsonObject *logs = sim_json_add(parts.task, "LogConfig");
  json_object_set_int_member(logs, "MaxFiles", 1);
  json_object_set_int_member(logs, "MaxFileSizeMB", 1);
  return parts;
}

/* By ID, because Nomad would interpolate a name. */
static JsonObject *add_node_test(JsonObject *group, const char *list,
                                 const NomadRealClient *client) {
  JsonObject *test = sim_json_append(group, list);
  json_object_set_string_member(test, "LTarget", "${node.unique.id}");
  json_object_set_string_member(test, "Operand", "=");
  json_object_set_string_member(test, "RTarget", client->id);
  return test;
}

/* Nomad breaks ties at random. Affinities for the nodes in their order make a run repeatable. */
static void add_placement(JsonObject *group, const NomadRealCluster *cluster,
                          const SimRunSpec *run) {
  if (run->node != NULL) {
    add_node_test(group, "Constraints", nomad_real_client(cluster, run->node));
    return;
  }
  if (run->global)
    return;
  SIM_EACH (client, cluster->clients) {
    const SimNodeSpec *node = client->node->spec;
    json_object_set_int_member(add_node_test(group, "Affinities", client), "Weight",
                               node == run->prefer ? STRONGEST_AFFINITY
                                                   : cluster->clients.len - node->index);
  }
}

static void add_volume(const Parts *parts, JsonObject *volumes, const SimMountSpec *mount,
                       guint index) {
  g_autofree char *name = nomad_real_name(mount->as, "volume", index);
  JsonObject *volume = sim_json_add(volumes, name);
  json_object_set_string_member(volume, "Name", name);
  json_object_set_string_member(volume, "Type", "csi");
  json_object_set_string_member(volume, "Source", mount->source);
  json_object_set_boolean_member(volume, "PerAlloc", mount->per_alloc);
  json_object_set_boolean_member(volume, "ReadOnly", mount->read_only);
  json_object_set_string_member(volume, "AccessMode",
                                sim_name_of(&sim_access_mode_names, mount->access_mode));
  json_object_set_string_member(volume, "AttachmentMode",
                                sim_name_of(&sim_attachment_mode_names, mount->attachment_mode));
  if (mount->mount_flags.len > 0)
    sim_json_set_strings(sim_json_add(volume, "MountOptions"), "MountFlags", mount->mount_flags);

  g_autofree char *destination = g_strdup_printf(NOMAD_REAL_MOUNT_PREFIX "%u", index);
  JsonObject *use = sim_json_append(parts->task, "VolumeMounts");
  json_object_set_string_member(use, "Volume", name);
  json_object_set_string_member(use, "Destination", destination);
}

static void add_failure_policies(JsonObject *group, const SimRunSpec *run) {
  JsonObject *restart = sim_json_add(group, "RestartPolicy");
  json_object_set_int_member(restart, "Attempts", nomad_run_keys(run)->restarts);
  json_object_set_int_member(restart, "Delay", NANOSECONDS(NOMAD_RESTART_DELAY));
  json_object_set_int_member(restart, "Interval", NANOSECONDS(RESTART_INTERVAL));
  json_object_set_string_member(restart, "Mode", "fail");
  if (run->global)
    return;

  JsonObject *reschedule = sim_json_add(group, "ReschedulePolicy");
  json_object_set_int_member(reschedule, "Attempts", 0);
  json_object_set_boolean_member(reschedule, "Unlimited", run->reschedule);
  json_object_set_int_member(reschedule, "Delay", NANOSECONDS(RESCHEDULE_DELAY));
  json_object_set_string_member(reschedule, "DelayFunction", "constant");
}

static void add_duration(JsonObject *object, const char *name, SimDuration duration) {
  if (duration > 0)
    json_object_set_int_member(object, name, NANOSECONDS(duration));
}

/* 1.8 gathered the settings in one block, and 1.10 dropped those of the group. */
static void add_disconnect(JsonObject *group, const NomadDisconnect *settings,
                           const SimVersion *server) {
  if (settings->lost_after == 0 && settings->stop_after == 0 && settings->replace != SIM_NO)
    return;
  if (sim_range_contains("<1.8.0", server)) {
    add_duration(group, "MaxClientDisconnect", settings->lost_after);
    add_duration(group, "StopAfterClientDisconnect", settings->stop_after);
    json_object_set_boolean_member(group, "PreventRescheduleOnLost", settings->replace == SIM_NO);
    return;
  }
  JsonObject *block = sim_json_add(group, "Disconnect");
  add_duration(block, "LostAfter", settings->lost_after);
  add_duration(block, "StopOnClientAfter", settings->stop_after);
  json_object_set_boolean_member(block, "Replace", settings->replace != SIM_NO);
}

/* An allocation counts as healthy as soon as its task runs. */
static JsonObject *add_rollout(JsonObject *group, const char *name, guint parallel) {
  JsonObject *rollout = sim_json_add(group, name);
  json_object_set_int_member(rollout, "MaxParallel", parallel);
  json_object_set_string_member(rollout, "HealthCheck", "task_states");
  json_object_set_int_member(rollout, "MinHealthyTime", 0);
  return rollout;
}

static void add_rollouts(JsonObject *group, const SimRunSpec *run) {
  if (!run->batch && !run->global)
    add_rollout(group, "Migrate", ALL_AT_ONCE);
  gboolean canary = nomad_run_keys(run)->canary;
  if (run->batch && !canary)
    return;

  /* Without parallelism there is no deployment, and an update replaces everything at once. */
  JsonObject *update = add_rollout(group, "Update", canary ? ALL_AT_ONCE : 0);
  json_object_set_int_member(update, "Canary", canary ? run->count : 0);
  json_object_set_boolean_member(update, "AutoPromote", canary);
}

JsonObject *nomad_real_jobspec_for_run(const NomadRealCluster *cluster, const NomadRealJob *job,
                                       const SimRunSpec *run) {
  Parts parts = new_job(job->id, run->job->namespace, nomad_job_type(run), run->stop_delay);
  json_object_set_int_member(parts.group, "Count", run->count);
  add_placement(parts.group, cluster, run);
  add_failure_policies(parts.group, run);
  add_disconnect(parts.group, &nomad_run_keys(run)->disconnect, &cluster->server_binary->version);
  add_rollouts(parts.group, run);
  /* From 1.11.0 the job's own default would update a system job one node at a time. */
  if (run->global)
    add_rollout(parts.job, "Update", 0);

  JsonObject *volumes = sim_json_add(parts.group, "Volumes");
  for (guint i = 0; i < run->mounts.len; i++)
    add_volume(&parts, volumes, &run->mounts.items[i], i);
  return parts.request;
}

char *nomad_real_plugin_job_id(const NomadRealClient *client, const NomadRealPluginJob *job) {
  return g_strconcat(job->part == SIM_PART_CONTROLLER ? "controller+" : "plugin+", client->name,
                     NULL);
}

JsonObject *nomad_real_jobspec_for_plugin(const NomadRealClient *client,
                                          const NomadRealPluginJob *job) {
  g_autofree char *id = nomad_real_plugin_job_id(client, job);
  Parts parts = new_job(id, "default", "system", job->variant);
  add_node_test(parts.job, "Constraints", client);

  JsonObject *plugin = sim_json_add(parts.task, "CSIPluginConfig");
  json_object_set_string_member(plugin, "ID", SIM_PLUGIN_NAME);
  json_object_set_string_member(plugin, "Type", nomad_real_plugin_type(job->part));
  json_object_set_string_member(plugin, "MountDir",
                                job->part == SIM_PART_CONTROLLER ? NOMAD_REAL_CONTROLLER_SOCKET_DIR
                                                                 : NOMAD_REAL_SOCKET_DIR);
  return parts.request;
}

/* Which volumes a job mounts, and how later steps pick one of them. */
#include "scenario/language/keys.h"

static const char group_prefix[] = "group:";

static gboolean resolve_group(SimReader *reader, const SimYaml *node, SimMountSpec *mount) {
  mount->source = mount->group = mount->source + strlen(group_prefix);
  if (g_hash_table_contains(reader->names.groups, mount->group))
    return TRUE;
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  g_autoptr(GList) groups = g_hash_table_get_keys(reader->names.groups);
  for (const GList *group = groups; group != NULL; group = group->next)
    g_ptr_array_add(known, group->data);
  g_ptr_array_sort(known, sim_compare_strings);
  return sim_refuse_with_hint(reader, node, sim_hint_near(reader, mount->group, known),
                              "no volume is declared with \"group: %s\"", mount->group);
}

/* Leaves one of the volumes in `volume`, for its namespace, until the run is recorded. */
static gboolean resolve_per_alloc(SimReader *reader, const SimYaml *node, SimMountSpec *mount) {
  const SimVolumeIndex *index = &reader->names.per_alloc_names;
  mount->volume = sim_volume_index_find(index, mount->source);
  if (mount->volume == NULL && g_hash_table_contains(index->by_id, mount->source))
    return sim_refuse(reader, node, "several namespaces have volumes \"%s[N]\"; write NAMESPACE/%s",
                      mount->source, mount->source);
  if (mount->volume == NULL)
    return sim_refuse(reader, node,
                      "with \"per_alloc\" the job mounts \"%s[0]\", \"%s[1]\" and so on, and none "
                      "of them is declared",
                      mount->source, mount->source);
  const char *slash = strchr(mount->source, '/');
  if (slash != NULL)
    mount->source = slash + 1;
  return TRUE;
}

/* `volume` is NULL if it is yet to be described. */
static gboolean is_block_device(const SimScenario *scenario, const SimVolumeSpec *volume) {
  return volume != NULL && scenario->dialect->is_block_device != NULL &&
         scenario->dialect->is_block_device(volume);
}

gboolean sim_resolve_mount(SimReader *reader, const SimYaml *map, SimMountSpec *mount) {
  const SimYaml *node = sim_yaml_get(map, "volume");
  if (mount->attachment_mode == SIM_ATTACH_BLOCK_DEVICE &&
      !sim_forbid(reader, map, "mount_flags", "on a block device"))
    return FALSE;
  if (mount->per_alloc)
    return resolve_per_alloc(reader, node, mount);
  if (g_str_has_prefix(mount->source, group_prefix) &&
      sim_volume_index_find(&reader->names.volume_names, mount->source) == NULL)
    return sim_check_word(reader, node, "volume", "group") && resolve_group(reader, node, mount);

  mount->volume = sim_resolve_volume(reader, node, mount->source);
  if (mount->volume == NULL)
    return FALSE;
  mount->source = mount->volume->id;
  const SimVolumeSpec *latest = sim_declared_volume(mount->volume)->latest;
  if (is_block_device(reader->scenario, latest))
    mount->attachment_mode = SIM_ATTACH_BLOCK_DEVICE;
  return TRUE;
}

SimMountSpec sim_unresolve_mount(SimWriter *writer, const SimRunSpec *run,
                                 const SimMountSpec *mount) {
  SimMountSpec keys = *mount;
  if (g_strcmp0(mount->as, mount->source) == 0)
    keys.as = NULL;
  if (mount->group != NULL) {
    keys.source = sim_arena_printf(writer->arena, "%s%s", group_prefix, mount->group);
  } else if (mount->per_alloc) {
    keys.source = sim_volume_ref(writer->arena, run->job->namespace, mount->source);
  } else {
    keys.source = mount->volume->ref;
    const SimVolumeSpec *latest = sim_writer_latest(writer, mount->volume);
    if (is_block_device(writer->scenario, latest))
      keys.attachment_mode = SIM_ATTACH_NONE;
  }
  return keys;
}

/* Gives each mount that lacks one a name: its source, or else "SOURCE-2" and so on. */
static gboolean name_mounts(SimReader *reader, const SimYaml *map, SimRunSpec *run) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < run->mounts.len; i++) {
    const char *name = run->mounts.items[i].as;
    if (name != NULL && !g_hash_table_add(taken, (gpointer)name))
      return sim_refuse(reader, sim_yaml_get(sim_yaml_item(sim_yaml_get(map, "volumes"), i), "as"),
                        "the job already has a mount named \"%s\"", name);
  }
  SIM_EACH (mount, run->mounts) {
    if (mount->as != NULL)
      continue;
    mount->as = mount->source;
    for (guint n = 2; g_hash_table_contains(taken, mount->as); n++)
      mount->as = sim_arena_printf(reader->arena, "%s-%u", mount->source, n);
    g_hash_table_add(taken, (gpointer)mount->as);
  }
  return TRUE;
}

static gboolean settle_namespace(SimReader *reader, const SimYaml *map, SimJobSpec *job,
                                 SimRunSpec *run) {
  if (g_str_has_prefix(sim_yaml_get_text(map, "job"), "default/") && job->namespace == NULL)
    job->namespace = "default";
  SIM_EACH (mount, run->mounts) {
    const char *namespace = mount->volume != NULL ? mount->volume->namespace : "default";
    if (job->namespace != NULL && !g_str_equal(job->namespace, namespace))
      return sim_refuse_with_hint(
          reader, sim_yaml_get(map, "job"),
          "a job takes its volumes' namespace; to use one name in two, write NAMESPACE/JOB",
          "job \"%s\" is in namespace \"%s\", so it cannot mount a volume of \"%s\"", job->name,
          job->namespace, namespace);
    job->namespace = namespace;
    if (mount->per_alloc)
      mount->volume = NULL;
  }
  return TRUE;
}

/* "prod/web", and a "web" whose volumes are in prod, would be one job to the system. */
static gboolean check_unique(SimReader *reader, const SimYaml *name, const SimJobSpec *job) {
  if (job->namespace == NULL)
    return TRUE;
  g_autofree char *qualified = g_strconcat(job->namespace, "/", job->id, NULL);
  const SimJobSpec *other =
      g_hash_table_lookup(reader->names.job_names, job->name != job->id ? job->id : qualified);
  return other == NULL || g_strcmp0(other->namespace, job->namespace) != 0 ||
         sim_refuse_with_hint(reader, name, "write it in one way throughout",
                              "\"%s\" and \"%s\" are the same job", job->id, qualified);
}

/* The key under which it is noted that `job` has had a mount whose `what` is `name`. */
static const char *mount_key(SimReader *reader, const SimJobSpec *job, const char *what,
                             const char *name) {
  g_autofree char *key = g_strdup_printf("%u %s %s", job->index, what, name);
  return sim_arena_intern(reader->scratch, key);
}

static void note_first_mount(const SimRunSpec *run, SimDeclaredVolume *volume) {
  if (volume == NULL || volume->mounted)
    return;
  volume->mounted = TRUE;
  volume->spec.first_wanted_on = run->node != NULL ? run->node : run->prefer;
}

const SimRunSpec *sim_record_run(SimReader *reader, const SimYaml *map, SimRunSpec *run) {
  const SimYaml *name = sim_yaml_get(map, "job");
  SimDeclaredJob *job = sim_declare_job(reader, name->text);
  if (!sim_check_job_name(reader, name, name->text) || !name_mounts(reader, map, run) ||
      !settle_namespace(reader, map, &job->spec, run) || !check_unique(reader, name, &job->spec))
    return NULL;

  run->job = &job->spec;
  SIM_EACH (mount, run->mounts) {
    const char *volume = mount->volume != NULL ? mount->volume->ref : "/any";
    g_hash_table_add(reader->names.mounts, (gpointer)mount_key(reader, run->job, "as", mount->as));
    g_hash_table_add(reader->names.mounts, (gpointer)mount_key(reader, run->job, "volume", volume));
    note_first_mount(run, sim_declared_volume(mount->volume));
  }
  job->latest = sim_arena_copy(reader->arena, run, sizeof *run);
  return job->latest;
}

static gboolean has_mounted(SimReader *reader, const SimJobSpec *job, const char *what,
                            const char *name) {
  return g_hash_table_contains(reader->names.mounts, mount_key(reader, job, what, name));
}

gboolean sim_pick_mount(SimReader *reader, const SimYaml *map, SimStepForm *form) {
  SimSelector *select = &form->step.select;
  const SimJobSpec *job = select->job.spec;
  const SimRunSpec *run = sim_declared_job(job)->latest;
  const char *name = form->mount_name;
  if (run == NULL)
    return sim_refuse(reader, sim_yaml_get(map, "job"), "job \"%s\" is not run until a later step",
                      job->name);
  if (name == NULL)
    return TRUE;

  const SimVolumeSpec *volume = sim_volume_index_find(&reader->names.volume_names, name);
  if (volume == NULL && g_str_has_prefix(name, group_prefix) &&
      !has_mounted(reader, job, "as", name))
    name += strlen(group_prefix);
  gboolean is_mount_name = has_mounted(reader, job, "as", name);
  if (volume != NULL && (has_mounted(reader, job, "volume", volume->ref) ||
                         (!is_mount_name && has_mounted(reader, job, "volume", "/any"))))
    select->volume = volume;
  else if (is_mount_name)
    select->as = name;
  if (select->volume != NULL || select->as != NULL)
    return TRUE;

  g_autoptr(GPtrArray) known = g_ptr_array_new();
  SIM_EACH (mount, run->mounts)
    g_ptr_array_add(known, (gpointer)mount->as);
  return sim_refuse_with_hint(reader, sim_yaml_get(map, "volume"),
                              sim_hint_near(reader, name, known),
                              "job \"%s\" does not mount \"%s\"", job->name, name);
}

static gboolean may_be_picked(const SimSelector *select, const SimMountSpec *mount) {
  if (select->as != NULL)
    return g_str_equal(select->as, mount->as);
  return select->volume == NULL || mount->volume == NULL || mount->volume == select->volume;
}

gboolean sim_check_task_file(SimReader *reader, const SimYaml *map, const SimStep *step) {
  const SimSelector *select = &step->select;
  const SimRunSpec *run = sim_declared_job(select->job.spec)->latest;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  gboolean is_device = FALSE;
  SIM_EACH (mount, run->mounts) {
    if (!may_be_picked(select, mount))
      continue;
    g_ptr_array_add(names, (gpointer)mount->as);
    is_device = is_device || mount->attachment_mode == SIM_ATTACH_BLOCK_DEVICE;
  }
  if (names->len > 1 && select->volume == NULL)
    return sim_refuse_with_hint(reader, map, sim_hint_list(reader, "add \"volume\" with", names),
                                "job \"%s\" has several mounts", run->job->name);
  return step->file != NULL || is_device ||
         sim_refuse(reader, map, "\"%s\" needs \"file\", unless the mount is a block device",
                    reader->key);
}

const SimYaml *sim_write_with_mount(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimStepForm form = *(const SimStepForm *)value;
  const SimSelector *select = &form.step.select;
  form.mount_name = select->volume != NULL ? select->volume->ref : select->as;
  return sim_write_record(writer, type, &form);
}

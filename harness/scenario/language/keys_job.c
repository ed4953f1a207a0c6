/* run, stop, crash, exit and write. */
#include "scenario/language/keys.h"

#define MOUNT(field) offsetof(SimMountSpec, field)

static const SimType attachment_mode = {
    SIM_WORD_TYPE("an attachment mode", &sim_attachment_mode_names)};

static const SimType source = {SIM_TEXT_TYPE("a volume", sim_read_line), .max = SIM_MAX_LINE_BYTES};

static const SimKey mount_keys[] = {
    {"volume", &source, MOUNT(source), "The volume to mount: ID, NAMESPACE/ID or group:NAME."},
    {"as", &sim_type_name, MOUNT(as), "The mount's name in the job; by default the volume's ID."},
    {"access_mode", &sim_type_access_mode, MOUNT(access_mode), "The CSI access mode to ask for.",
     "single-node-writer", .per_system = TRUE},
    {"attachment_mode", &attachment_mode, MOUNT(attachment_mode),
     "Whether the task gets a filesystem or a block device.", "file-system", .per_system = TRUE},
    {"read_only", &sim_type_boolean, MOUNT(read_only), "Mount it read-only.", "false",
     .per_system = TRUE},
    {"mount_flags", &sim_type_lines, MOUNT(mount_flags), "Mount options to pass to the plugin.",
     .per_system = TRUE},
    {"sub_path", &sim_type_file, MOUNT(sub_path), "Mount only this folder of the volume.",
     .per_system = TRUE},
    {"per_alloc", &sim_type_boolean, MOUNT(per_alloc), "Allocation N mounts the volume ID[N].",
     "false", .per_system = TRUE},
    {0},
};

static gboolean inherit_mount(SimReader *reader, G_GNUC_UNUSED const SimYaml *map, gpointer value) {
  SimMountSpec *mount = value;
  *mount = *reader->run_mount;
  mount->source = mount->as = NULL;
  return TRUE;
}

static gboolean check_mount(SimReader *reader, const SimYaml *map, gpointer value) {
  SimMountSpec *mount = value;
  if (mount->source == NULL)
    return sim_refuse(reader, map, "an entry of \"volumes\" needs \"volume\"");
  return sim_resolve_mount(reader, map, mount);
}

static const SimType mount_entry = {
    SIM_RECORD_TYPE("an entry of \"volumes\"", SimMountSpec),
    .keys = mount_keys,
    .place = "run",
    .shorthand = "volume",
    .prepare = inherit_mount,
    .check = check_mount,
};

static const SimType mount_entries = {SIM_LIST_TYPE(&mount_entry), .max = SIM_MAX_MOUNTS};
static const SimType count = {SIM_NUMBER_TYPE("a whole number", 1, SIM_MAX_COUNT)};

/* A name, or two with a slash between them. */
static gboolean read_job_name(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  const char *slash = node->text != NULL ? strchr(node->text, '/') : NULL;
  if (slash == NULL)
    return sim_type_name.read(reader, &sim_type_name, node, out);
  SimYaml namespace = *node;
  SimYaml id = *node;
  namespace.text = sim_arena_printf(reader->scratch, "%.*s", (int)(slash - node->text), node->text);
  id.text = slash + 1;
  return sim_check_word(reader, node, "volume", "namespace") &&
         sim_type_name.read(reader, &sim_type_name, &namespace, out) &&
         sim_type_name.read(reader, &sim_type_name, &id, out) &&
         sim_read_line(reader, type, node, out);
}

static const SimType job_name = {SIM_TEXT_TYPE("a name", read_job_name),
                                 .pattern = "^[^/]+(/[^/]+)?$", .max = 2 * SIM_MAX_NAME_BYTES + 1};

static const SimKey run_keys[] = {
    {"job", &job_name, SIM_FORM(job_name), "The job to submit or update: NAME or NAMESPACE/NAME.",
     .required = TRUE},
    {.include = mount_keys, .offset = SIM_FORM(mount)},
    {"volumes", &mount_entries, SIM_FORM(run.mounts),
     "Several volumes to mount. Entries inherit the mount keys of the step."},
    {"node", &sim_type_node, SIM_FORM(run.node), "The node that the job must run on."},
    {"prefer", &sim_type_node, SIM_FORM(run.prefer), "The node that it should run on if it can."},
    {"count", &count, SIM_FORM(run.count), "How many allocations to run.", "1"},
    {"stop_delay", &sim_type_duration, SIM_FORM(run.stop_delay),
     "How long a task takes to exit once it is told to.", "0s"},
    {"reschedule", &sim_type_boolean, SIM_FORM(run.reschedule), "Replace an allocation that fails.",
     "false", .per_system = TRUE},
    {"batch", &sim_type_boolean, SIM_FORM(run.batch), "It is complete when its task ends well.",
     "false", .per_system = TRUE},
    {"global", &sim_type_boolean, SIM_FORM(run.global), "Run one task on every node.", "false",
     .per_system = TRUE},
    {SIM_OWN_KEYS(run_keys, SIM_FORM(run.own))},
    {0},
};

static gboolean prepare_run(SimReader *reader, const SimYaml *map, gpointer value) {
  reader->run_mount = &((SimStepForm *)value)->mount;
  return sim_need_either(reader, map, "volume", "volumes") &&
         sim_forbid_both(reader, map, "node", "prefer") &&
         sim_forbid_both(reader, map, "volumes", "as");
}

static gboolean check_no_mounts(SimReader *reader, const SimYaml *map) {
  const SimYaml *volumes = sim_yaml_get(map, "volumes");
  if (sim_yaml_is_null(volumes))
    return sim_refuse_with_hint(reader, volumes, "for a job without any, write \"volumes: []\"",
                                "\"volumes\" has no value");
  if (!reader->scenario->dialect->runs_without_volumes)
    return sim_refuse(reader, volumes, "a job on %s needs at least one volume",
                      reader->scenario->dialect->title);
  for (const SimKey *key = mount_keys; key->name != NULL; key++)
    if (!sim_forbid(reader, map, key->name, "on a job without volumes"))
      return FALSE;
  return TRUE;
}

static gboolean check_run(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  SimRunSpec *run = &form->run;
  if (run->global && (!sim_forbid(reader, map, "count", "on a global job") ||
                      !sim_forbid(reader, map, "prefer", "on a global job") ||
                      (run->batch && !sim_forbid(reader, map, "batch", "on a global job"))))
    return FALSE;
  reader->n_allocs += run->global ? reader->names.nodes->len : run->count;
  if (reader->n_allocs > SIM_MAX_ALLOCS)
    return sim_refuse(reader, map, "the steps ask for more than the limit of %d allocations",
                      SIM_MAX_ALLOCS);
  if (sim_yaml_get(map, "volumes") != NULL && run->mounts.len == 0 && !check_no_mounts(reader, map))
    return FALSE;
  if (!run->mounts.given) {
    if (!sim_resolve_mount(reader, map, &form->mount))
      return FALSE;
    run->mounts.items = sim_arena_copy(reader->arena, &form->mount, sizeof form->mount);
    run->mounts.len = 1;
    run->mounts.given = TRUE;
  }
  form->step.run = sim_record_run(reader, map, run);
  form->step.select.job.spec = run->job;
  return form->step.run != NULL && sim_check_refusal(reader, map, form);
}

static const SimYaml *write_run(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimStepForm form = *(const SimStepForm *)value;
  const SimRunSpec *run = form.step.run;
  SimMountSpec *mounts = sim_arena_array(writer->arena, SimMountSpec, run->mounts.len);
  for (guint i = 0; i < run->mounts.len; i++)
    mounts[i] = sim_unresolve_mount(writer, run, &run->mounts.items[i]);

  form.job_name = run->job->name;
  form.run = *run;
  form.run.mounts.items = mounts;
  if (run->mounts.len == 1) {
    form.mount = mounts[0];
    memset(&form.run.mounts, 0, sizeof form.run.mounts);
  }
  return sim_write_record(writer, type, &form);
}

const SimType sim_type_run = {
    SIM_PACKED_VERB_TYPE("\"run\"", "run", write_run),
    .keys = SIM_KEYS({.include = run_keys}, {.include = sim_refusal_keys}),
    .prepare = prepare_run,
    .check = check_run,
};

static gboolean check_stop(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  if (form->step.purge && !sim_job_ref_is_whole(&form->step.select.job))
    return sim_refuse(reader, sim_yaml_get(map, "job"),
                      "\"purge\" forgets a whole job, not one allocation");
  return (form->step.refused || sim_pick_mount(reader, map, form)) &&
         sim_check_refusal(reader, map, form);
}

const SimType sim_type_stop = {
    SIM_VERB_TYPE("stop"),
    .keys = SIM_KEYS({"job", &sim_type_job, SIM_FORM(step.select.job),
                      "The job to stop, or an allocation to have replaced.", .required = TRUE},
                     {"force", &sim_type_boolean, SIM_FORM(step.force),
                      "Forget its tasks at once, without waiting for their node.", "false",
                      .per_system = TRUE},
                     {"purge", &sim_type_boolean, SIM_FORM(step.purge), "Also forget the job.",
                      "false", .per_system = TRUE},
                     {.include = sim_refusal_keys}),
    .shorthand = "job",
    .check = check_stop,
};

static gboolean check_task_end(SimReader *reader, const SimYaml *map, gpointer value) {
  return sim_pick_mount(reader, map, value);
}

const SimType sim_type_crash = {
    SIM_VERB_TYPE("crash"),
    .keys = SIM_KEYS({"job", &sim_type_job, SIM_FORM(step.select.job),
                      "The job or allocation whose task exits with an error.", .required = TRUE}),
    .shorthand = "job",
    .check = check_task_end,
};

const SimType sim_type_exit = {
    SIM_VERB_TYPE("exit"),
    .keys = SIM_KEYS({"job", &sim_type_job, SIM_FORM(step.select.job),
                      "The job or allocation whose task ends well.", .required = TRUE}),
    .shorthand = "job",
    .check = check_task_end,
};

static gboolean check_write(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  if (form->step.data == NULL && form->step.errnum == 0)
    return sim_refuse(reader, map, "\"write\" needs \"data\"");
  /* A write of nothing could succeed where the step requires a failure. */
  if (form->step.data == NULL)
    form->step.data = "x";
  return sim_pick_mount(reader, map, form) && sim_check_task_file(reader, map, &form->step);
}

static const SimKey write_keys[] = {
    {"job", &sim_type_job, SIM_FORM(step.select.job), "The job that writes.", .required = TRUE},
    {"volume", &source, SIM_FORM(mount_name), "Which of the job's mounts, by volume or by name."},
    {"file", &sim_type_file, SIM_FORM(step.file), "The file to replace; none on a block device."},
    {"data", &sim_type_stored_data, SIM_FORM(step.data), "The text to write."},
    {"errno", &sim_type_errno, SIM_FORM(step.errnum), "The write must fail with this error."},
    {"sync", &sim_type_boolean, SIM_FORM(step.sync), "Sync it, so that it survives a power loss.",
     "true"},
    {0},
};

const SimType sim_type_write = {
    SIM_PACKED_VERB_TYPE("\"write\"", "write", sim_write_with_mount),
    .keys = write_keys,
    .check = check_write,
};

/* Volumes, and the operator's commands about them. */
#include "scenario/language/keys.h"

#define VOLUME(field) SIM_FORM(volume.field)

static const SimType external_id = {SIM_TEXT_TYPE("an external ID", sim_read_external_id),
                                    .max = SIM_MAX_EXTERNAL_ID_BYTES};
static const SimType access_modes = {SIM_SET_TYPE(&sim_type_access_mode)};

static const SimKey namespace_keys[] = {
    {"namespace", &sim_type_name, VOLUME(namespace), "Its namespace.", "default",
     .per_system = TRUE},
    {0},
};

static const SimKey capacity_keys[] = {
    {"capacity", &sim_type_size, VOLUME(capacity), "Its size.", "1GiB"},
    {0},
};

static const SimKey description_keys[] = {
    {"name", &sim_type_name, VOLUME(name), "The name that it is created with; by default its ID.",
     .per_system = TRUE},
    {"external_id", &external_id, VOLUME(external_id),
     "Its ID in the storage backend; by default NAMESPACE-ID."},
    {"access_modes", &access_modes, VOLUME(access_modes), "The access modes that it allows.", "all",
     .per_system = TRUE},
    {"context", &sim_type_text_map, VOLUME(context), "The volume context for CSI calls.",
     .per_system = TRUE},
    {"secrets", &sim_type_text_map, VOLUME(secrets), "The secrets for CSI calls.",
     .per_system = TRUE},
    {"group", &sim_type_name, VOLUME(group), "A group, which jobs ask for as group:NAME.",
     .per_system = TRUE},
    {SIM_OWN_KEYS(volume_keys, VOLUME(own))},
    {"files", &sim_type_volume_files, VOLUME(files), "What it holds at first: paths and text."},
    {0},
};

static const SimKey target_keys[] = {
    {"volume", &sim_type_volume, SIM_FORM(step.select.volume), "The volume: ID or NAMESPACE/ID."},
    {"id", &sim_type_name, VOLUME(id), "Instead of \"volume\", its ID."},
    {.include = namespace_keys, .place = "volume"},
    {0},
};

void sim_declare_volume_at(SimReader *reader, const SimYaml *node) {
  const char *id = sim_yaml_get_text(node, "id");
  const char *namespace = sim_yaml_get_text(node, "namespace");
  const char *group = sim_yaml_get_text(node, "group");
  if (id != NULL)
    sim_declare_volume(reader, namespace != NULL ? namespace : "default", id);
  if (group != NULL)
    g_hash_table_add(reader->names.groups, (gpointer)group);
}

static const char *default_external_id(SimArena *arena, const SimVolumeSpec *spec) {
  return sim_arena_printf(arena, "%s-%s", spec->namespace, spec->id);
}

/* Completes the declaration of a volume from the first keys that describe it. */
static gboolean describe(SimReader *reader, const SimYaml *map, SimDeclaredVolume *declared,
                         SimVolumeSpec keys) {
  SimVolumeSpec *spec = &declared->spec;
  if (spec->index >= SIM_MAX_VOLUMES)
    return sim_refuse(reader, map, "the scenario has more than the limit of %d volumes",
                      SIM_MAX_VOLUMES);
  keys.index = spec->index;
  keys.first_wanted_on = spec->first_wanted_on;
  keys.ref = spec->ref;
  keys.id = spec->id;
  keys.namespace = spec->namespace;
  keys.name = keys.name != NULL ? keys.name : spec->id;
  *spec = keys;
  declared->latest = spec;
  if (spec->external_id != NULL)
    return TRUE;

  spec->external_id = default_external_id(reader->arena, spec);
  GHashTable *defaults = reader->names.default_external_ids;
  const SimVolumeSpec *other = g_hash_table_lookup(defaults, spec->external_id);
  g_hash_table_insert(defaults, (gpointer)spec->external_id, spec);
  return other == NULL ||
         sim_refuse_with_hint(reader, map, "give one of them an \"external_id\"",
                              "volumes \"%s\" and \"%s\" would both get the external ID \"%s\"",
                              other->ref, spec->ref, spec->external_id);
}

/* The reverse: leaves out what follows from the ID. */
static SimVolumeSpec undescribe(SimWriter *writer, const SimVolumeSpec *spec) {
  SimVolumeSpec keys = *spec;
  if (g_strcmp0(spec->name, spec->id) == 0)
    keys.name = NULL;
  if (g_strcmp0(spec->external_id, default_external_id(writer->arena, spec)) == 0 &&
      g_hash_table_add(writer->default_external_ids, (gpointer)spec->external_id))
    keys.external_id = NULL;
  return keys;
}

/* Entries of `volumes` */

static gboolean check_initial(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  SimDeclaredVolume *declared = sim_declare_volume(reader, form->volume.namespace, form->volume.id);
  if (declared->latest != NULL)
    return sim_refuse(reader, map, "volume \"%s\" is declared twice", declared->spec.ref);
  form->volume.initial = TRUE;
  form->step.select.volume = &declared->spec;
  return describe(reader, map, declared, form->volume);
}

static gboolean read_initial(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out) {
  SimStepForm form = {0};
  gboolean ok = sim_read_record(reader, type, node, &form);
  *(const SimVolumeSpec **)out = form.step.select.volume;
  return ok;
}

static const SimYaml *write_initial(SimWriter *writer, const SimType *type, gconstpointer value) {
  const SimVolumeSpec *spec = *(const SimVolumeSpec *const *)value;
  if (!spec->initial)
    return NULL;
  return sim_write_record(writer, type, &(SimStepForm){.volume = undescribe(writer, spec)});
}

static const SimType initial_volume = {
    SIM_TYPE(SIM_KIND_RECORD, "a volume", gpointer, read_initial, write_initial),
    .keys =
        SIM_KEYS({"id", &sim_type_name, VOLUME(id), "The volume's ID.", .required = TRUE},
                 {.include = namespace_keys}, {.include = capacity_keys},
                 {.include = description_keys}, {SIM_OWN_KEYS(initial_volume_keys, VOLUME(own))}),
    .place = "volume",
    .shorthand = "id",
    .check = check_initial,
};

const SimType sim_type_volumes = {SIM_LIST_TYPE(&initial_volume), .max = SIM_MAX_VOLUMES};

/* Commands */

/* Finds the volume that the step names by `volume`, or by `id` and `namespace`. */
static gboolean find_target(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  if (!sim_need_either(reader, map, "volume", "id"))
    return FALSE;
  const SimYaml *node = sim_yaml_get(map, "id");
  node = node != NULL ? node : sim_yaml_get(map, "volume");
  if (!sim_need_scalar(reader, &sim_type_volume, node))
    return FALSE;
  if (strchr(node->text, '/') != NULL &&
      !sim_forbid(reader, map, "namespace", "beside NAMESPACE/ID"))
    return FALSE;
  const char *namespace = sim_yaml_get_text(map, "namespace");
  const char *ref = namespace != NULL
                        ? sim_arena_printf(reader->scratch, "%s/%s", namespace, node->text)
                        : node->text;
  const SimVolumeIndex *known = &reader->names.volume_names;
  if ((form->step.verb == SIM_VERB_REGISTER || form->step.verb == SIM_VERB_CREATE) &&
      sim_volume_index_find(known, ref) == NULL && !g_hash_table_contains(known->by_id, ref))
    return sim_refuse_with_hint(reader, node, "to declare a new one, write \"id\" for \"volume\"",
                                "volume \"%s\" is not declared", ref);
  form->step.select.volume = sim_resolve_volume(reader, node, ref);
  return form->step.select.volume != NULL;
}

/* Starts the form off as the volume's latest submission. */
static gboolean prepare_submission(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  if (!find_target(reader, map, form))
    return FALSE;
  const SimVolumeSpec *latest = sim_declared_volume(form->step.select.volume)->latest;
  SimVerb verb = form->step.verb;
  if (latest == NULL)
    return verb == SIM_VERB_REGISTER || verb == SIM_VERB_CREATE ||
           sim_refuse(reader, map, "volume \"%s\" is not declared until a later step",
                      form->step.select.volume->ref);
  form->volume = *latest;
  if (verb == SIM_VERB_UPDATE || sim_yaml_get(map, "id") != NULL)
    form->volume.context = (SimMap){0};
  return TRUE;
}

/* A step may repeat a volume's declaration, but only other storage can hold other files. */
static gboolean check_files(SimReader *reader, const SimYaml *map, const SimVolumeSpec *latest,
                            const SimVolumeSpec *keys) {
  return !g_str_equal(keys->external_id, latest->external_id) ||
         sim_maps_equal(keys->files, latest->files) ||
         sim_forbid(reader, map, "files", "on a volume that is declared already with other files");
}

static gboolean check_submission(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  SimDeclaredVolume *declared = sim_declared_volume(form->step.select.volume);
  if (declared->latest == NULL) {
    form->step.submitted = &declared->spec;
    return describe(reader, map, declared, form->volume) && sim_check_refusal(reader, map, form);
  }
  if (!check_files(reader, map, declared->latest, &form->volume))
    return FALSE;
  form->step.submitted = sim_arena_copy(reader->arena, &form->volume, sizeof form->volume);
  if (!form->step.refused)
    declared->latest = form->step.submitted;
  return sim_check_refusal(reader, map, form);
}

static const SimYaml *write_submission(SimWriter *writer, const SimType *type,
                                       gconstpointer value) {
  SimStepForm form = *(const SimStepForm *)value;
  const SimVolumeSpec *latest = sim_writer_latest(writer, form.step.select.volume);
  sim_writer_note_step(writer, &form.step);
  if (latest == NULL) {
    form.volume = undescribe(writer, form.step.submitted);
    form.step.select.volume = NULL;
    return sim_write_record(writer, type, &form);
  }

  SimStepForm baseline = {.volume = *latest};
  form.volume = *form.step.submitted;
  gboolean is_update = form.step.verb == SIM_VERB_UPDATE;
  if (is_update)
    baseline.volume.context = (SimMap){0};
  if (!is_update && latest->context.given && !form.volume.context.given) {
    form.step.select.volume = NULL;
    baseline.volume.id = NULL;
    baseline.volume.namespace = "default";
  }
  return sim_write_changes(writer, type, &form, &baseline);
}

#define SUBMISSION_TYPE(verb, ...)                                                                 \
  SIM_PACKED_VERB_TYPE("\"" verb "\"", verb, write_submission),                                    \
      .keys = SIM_KEYS({.include = target_keys}, __VA_ARGS__,                                      \
                       {.include = description_keys, .place = "volume"},                           \
                       {.include = sim_refusal_keys}),                                             \
      .shorthand = "volume", .prepare = prepare_submission, .check = check_submission

const SimType sim_type_register = {SUBMISSION_TYPE("register", {.include = capacity_keys})};

const SimType sim_type_create = {
    SUBMISSION_TYPE("create", {.include = capacity_keys},
                    {"node", &sim_type_node, SIM_FORM(step.select.node),
                     "The agent that gets the disk.", .per_system = TRUE})};

const SimType sim_type_update = {SUBMISSION_TYPE("update", {.include = capacity_keys})};

const SimType sim_type_expand = {SUBMISSION_TYPE(
    "expand", {"capacity", &sim_type_size, VOLUME(capacity), "Its new size.", .required = TRUE})};

#define COMMAND_TYPE(verb, check_func, ...)                                                        \
  SIM_VERB_TYPE(verb), .keys = SIM_KEYS({.include = target_keys}, __VA_ARGS__),                    \
                       .shorthand = "volume", .prepare = find_target, .check = (check_func)

static const SimKey removal_keys[] = {
    {"force", &sim_type_boolean, SIM_FORM(step.force), "Remove it even if it is in use.", "false",
     .per_system = TRUE},
    {.include = sim_refusal_keys},
    {0},
};

const SimType sim_type_detach = {COMMAND_TYPE(
    "detach", sim_check_node_request,
    {"node", &sim_type_node, SIM_FORM(step.select.node), "The node to detach it from."},
    {.include = sim_refusal_keys})};

const SimType sim_type_deregister = {
    COMMAND_TYPE("deregister", sim_check_refusal, {.include = removal_keys})};

const SimType sim_type_delete = {
    COMMAND_TYPE("delete", sim_check_refusal, {.include = removal_keys})};

const SimType sim_type_destroy = {
    COMMAND_TYPE("destroy", sim_check_refusal, {.include = sim_refusal_keys})};

const SimType sim_type_profile = {
    SIM_VERB_TYPE("profile"),
    .keys = SIM_KEYS(
        {"name", &sim_type_name, SIM_FORM(step.profile), "The disk profile.", .required = TRUE},
        {"exists", &sim_type_boolean, SIM_FORM(step.enable), "Whether it exists from now on.",
         "true"}),
    .shorthand = "name",
};

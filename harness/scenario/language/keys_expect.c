/* expect, and its subjects job and node. */
#include "scenario/language/keys.h"

const SimKey sim_within_keys[] = {
    {"within", &sim_type_duration, SIM_FORM(expect.within), "How long it may take to become true.",
     "0s"},
    {0},
};

static const SimType job_state = {SIM_WORD_TYPE("a state of a job", &sim_job_state_names)};

static const SimKey job_keys[] = {
    {"job", &sim_type_job, SIM_FORM(step.select.job), "The job or allocation.", .required = TRUE},
    {"volume", &sim_type_line, SIM_FORM(mount_name), "Which of its mounts, by volume or by name."},
    {"state", &job_state, SIM_FORM(expect.state), "Its state."},
    {"node", &sim_type_node, SIM_FORM(expect.runs_on), "The node that it is placed on."},
    {"sees", &sim_type_volume, SIM_FORM(expect.sees), "The volume that its mount really shows."},
    {"file", &sim_type_file, SIM_FORM(step.file), "A file to read through its mount."},
    {"data", &sim_type_data, SIM_FORM(step.data), "The text that the read must give."},
    {"errno", &sim_type_errno, SIM_FORM(step.errnum), "The error that the read must give."},
    {.include = sim_within_keys},
    {0},
};

static gboolean check_job(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  const SimStep *step = &form->step;
  if (!sim_pick_mount(reader, map, form))
    return FALSE;
  if (step->file != NULL || step->data != NULL || step->errnum != 0)
    return sim_need_either(reader, map, "data", "errno") && sim_check_task_file(reader, map, step);
  if (form->expect.sees != NULL)
    return TRUE;
  if (form->expect.state == SIM_JOB_NONE && form->expect.runs_on == NULL)
    return sim_refuse(reader, map,
                      "this expects nothing; add \"state\", \"node\", \"sees\" or \"file\"");
  return sim_forbid(reader, map, "volume", "without \"sees\" or \"file\"");
}

static const SimType about_job = {
    SIM_PACKED_VERB_TYPE("\"expect\" about a job", "expect", sim_write_with_mount),
    .keys = job_keys,
    .check = check_job,
};

static const SimKey node_keys[] = {
    {"node", &sim_type_node, SIM_FORM(step.select.node), "The node, unless there is only one."},
    {"mounts", &sim_type_mount_entries, SIM_FORM(expect.mounts),
     "All its mounts: each path, and the volume that it shows."},
    {"path", &sim_type_path, SIM_FORM(step.select.path), "A path to look for."},
    {"exists", &sim_type_maybe, SIM_FORM(expect.exists), "Whether that path exists."},
    {.include = sim_within_keys},
    {0},
};

static gboolean check_node(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimStepForm *form = value;
  gboolean has_path = form->step.select.path != NULL;
  if (has_path != (form->expect.exists != SIM_UNSET))
    return sim_refuse(reader, map, "\"path\" and \"exists\" go together");
  if (!has_path && !form->expect.mounts.given)
    return sim_refuse(reader, map, "this expects nothing; add \"mounts\", or \"path\"");
  return sim_check_node(reader, map, value);
}

static const SimType about_node = {
    SIM_RECORD_TYPE("\"expect\" about a node", SimStepForm),
    .keys = node_keys,
    .place = "expect",
    .check = check_node,
};

/* A key such as `volume` narrows other subjects too, so the order matters. */
static const SimKey subject_keys[] = {
    {"order", &sim_type_expect_order, 0, "Calls that must have happened in this order."},
    {"metric", &sim_type_expect_metric, 0, "A counter of the model."},
    {"call", &sim_type_expect_call, 0, "How often a call was made."},
    {"job", &about_job, 0, "A job's state, and what it sees."},
    {"volume", &sim_type_expect_volume, 0, "A volume's claims, attachments and state."},
    {"node", &about_node, 0, "A node's mounts and paths."},
    {0},
};

static const SimSubject subjects[] = {SIM_ABOUT_ORDER, SIM_ABOUT_METRIC, SIM_ABOUT_CALL,
                                      SIM_ABOUT_JOB,   SIM_ABOUT_VOLUME, SIM_ABOUT_NODE};

static gboolean refuse_subject(SimReader *reader, const SimYaml *map) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (const SimKey *key = subject_keys; key->name != NULL; key++)
    g_ptr_array_add(known, (gpointer)key->name);
  const SimYaml *first = map->len > 0 ? sim_yaml_key(map, 0) : map;
  return sim_refuse_with_hint(reader, first,
                              sim_hint_near(reader, map->len > 0 ? first->text : "", known),
                              "\"expect\" needs a key that says what it is about");
}

static gboolean is_about(const SimYaml *map, guint index) {
  return sim_yaml_get(map, subject_keys[index].name) != NULL ||
         (subjects[index] == SIM_ABOUT_NODE &&
          (sim_yaml_get(map, "mounts") != NULL || sim_yaml_get(map, "path") != NULL));
}

static gboolean read_expect(SimReader *reader, G_GNUC_UNUSED const SimType *type,
                            const SimYaml *node, gpointer out) {
  SimStepForm *form = out;
  if (node->kind != SIM_YAML_MAP)
    return sim_refuse_kind(reader, node, "a map");
  for (guint i = 0; i < G_N_ELEMENTS(subjects); i++) {
    if (!is_about(node, i))
      continue;
    form->expect.about = subjects[i];
    if (!sim_read_record(reader, subject_keys[i].type, node, form))
      return FALSE;
    form->step.expect = sim_arena_copy(reader->arena, &form->expect, sizeof form->expect);
    return TRUE;
  }
  return refuse_subject(reader, node);
}

static const SimYaml *write_expect(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                   gconstpointer value) {
  SimStepForm form = *(const SimStepForm *)value;
  form.expect = *form.step.expect;
  guint i = 0;
  while (subjects[i] != form.expect.about)
    i++;
  return subject_keys[i].type->write(writer, subject_keys[i].type, &form);
}

const SimType sim_type_expect = {
    SIM_TYPE(SIM_KIND_SUBJECT, "\"expect\"", SimStepForm, read_expect, write_expect),
    .keys = subject_keys,
};

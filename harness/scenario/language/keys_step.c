/* A step, which is one verb, and lists of steps. */
#include "scenario/language/keys.h"
#include "scenario/yaml/secrets.h"

enum {
  LONGEST_TEXT = 400, /* In characters. */
};

static gboolean read_parallel(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  gboolean nested = reader->in_parallel;
  reader->in_parallel = TRUE;
  gboolean ok = sim_read_list(reader, type, node, out);
  reader->in_parallel = nested;
  return ok;
}

static const SimType parallel = {
    SIM_SPECIAL_LIST_TYPE(&sim_type_step, read_parallel, sim_write_list),
    .min = 1,
    .max = SIM_MAX_STEPS,
};
static const SimType failover = {
    SIM_VERB_TYPE("failover"),
    .keys = SIM_KEYS({"down", &sim_type_delay, SIM_FORM(step.duration),
                      "How long there is no leader.", .per_system = TRUE}),
};
static const SimType gc = {SIM_VERB_TYPE("gc")};

static const SimKey verbs[SIM_N_VERBS + 1] = {
    [SIM_VERB_RUN] = {"run", &sim_type_run, 0, "Submit or update a job."},
    [SIM_VERB_STOP] = {"stop", &sim_type_stop, 0, "Stop a job, or one of its allocations."},
    [SIM_VERB_CRASH] = {"crash", &sim_type_crash, 0, "Make a job's task exit with an error."},
    [SIM_VERB_EXIT] = {"exit", &sim_type_exit, 0, "Make a job's task end well.",
                       .per_system = TRUE},
    [SIM_VERB_REGISTER] = {"register", &sim_type_register, 0, "Register an existing volume.",
                           .per_system = TRUE},
    [SIM_VERB_CREATE] = {"create", &sim_type_create, 0, "Create a volume.", .per_system = TRUE},
    [SIM_VERB_UPDATE] = {"update", &sim_type_update, 0, "Change a volume.", .per_system = TRUE},
    [SIM_VERB_EXPAND] = {"expand", &sim_type_expand, 0, "Grow a volume.", .per_system = TRUE},
    [SIM_VERB_DETACH] = {"detach", &sim_type_detach, 0, "Detach a volume from a node.",
                         .per_system = TRUE},
    [SIM_VERB_DEREGISTER] = {"deregister", &sim_type_deregister, 0, "Forget a volume.",
                             .per_system = TRUE},
    [SIM_VERB_DELETE] = {"delete", &sim_type_delete, 0, "Delete a volume.", .per_system = TRUE},
    [SIM_VERB_DESTROY] = {"destroy", &sim_type_destroy, 0, "Destroy a disk's persistent volume.",
                          .per_system = TRUE},
    [SIM_VERB_PROFILE] = {"profile", &sim_type_profile, 0, "Add or withdraw a disk profile.",
                          .per_system = TRUE},
    [SIM_VERB_RESTART] = {"restart", &sim_type_restart, 0, "Restart an agent under its tasks."},
    [SIM_VERB_UPGRADE] = {"upgrade", &sim_type_upgrade, 0, "Restart it into another release.",
                          .per_system = TRUE},
    [SIM_VERB_POWER_OFF] = {"power_off", &sim_type_power_off, 0, "Cut a node's power."},
    [SIM_VERB_POWER_ON] = {"power_on", &sim_type_power_on, 0, "Start a node that is off."},
    [SIM_VERB_REBOOT] = {"reboot", &sim_type_reboot, 0, "Cut a node's power and start it again."},
    [SIM_VERB_DRAIN] = {"drain", &sim_type_drain, 0, "Drain a node.", .per_system = TRUE},
    [SIM_VERB_ELIGIBLE] = {"eligible", &sim_type_eligible, 0,
                           "Mark a node for new jobs, or against.", .per_system = TRUE},
    [SIM_VERB_PARTITION] = {"partition", &sim_type_partition, 0, "Cut a node off from the server.",
                            .per_system = TRUE},
    [SIM_VERB_OUT_OF_SERVICE] = {"out_of_service", &sim_type_out_of_service, 0,
                                 "Declare a node out of service.", .per_system = TRUE},
    [SIM_VERB_PLUGIN] = {"plugin", &sim_type_plugin, 0, "Stop, start or replace a node's plugin."},
    [SIM_VERB_FAILOVER] = {"failover", &failover, 0, "The leader steps down, and one steps up.",
                           .per_system = TRUE},
    [SIM_VERB_GC] = {"gc", &gc, 0, "Force garbage collection.", .per_system = TRUE},
    [SIM_VERB_SEND] = {"send", &sim_type_send, 0, "Send one CSI call as it is written.",
                       .per_system = TRUE},
    [SIM_VERB_WRITE] = {"write", &sim_type_write, 0, "Write through a job's own mount."},
    [SIM_VERB_WAIT] = {"wait", &sim_type_duration, SIM_FORM(step.duration), "Let time pass."},
    [SIM_VERB_FAIL] = {"fail", &sim_type_fail, 0, "Make the plugin answer calls with an error."},
    [SIM_VERB_HOLD] = {"hold", &sim_type_hold, 0, "Park matching calls."},
    [SIM_VERB_RELEASE] = {"release", &sim_type_release, 0, "Let held calls go on."},
    [SIM_VERB_BREAK] = {"break", &sim_type_break, 0, "Put a fault in the filesystem."},
    [SIM_VERB_BUSY] = {"busy", &sim_type_busy, 0, "Keep a mount open, so that it cannot go."},
    [SIM_VERB_UNMOUNT] = {"unmount", &sim_type_unmount, 0, "Unmount behind the system's back."},
    [SIM_VERB_REMOVE_PATH] = {"remove_path", &sim_type_remove_path, 0,
                              "Remove a path behind the system's back."},
    [SIM_VERB_LOSE] = {"lose", &sim_type_lose, 0, "Delete a volume behind the system's back."},
    [SIM_VERB_HEAL] = {"heal", &sim_type_heal, 0,
                       "Clear faults and partitions, and release held calls."},
    [SIM_VERB_PARALLEL] = {"parallel", &parallel, SIM_FORM(step.parallel),
                           "Issue several steps in order, then settle once."},
    [SIM_VERB_EXPECT] = {"expect", &sim_type_expect, 0, "Assert something."},
};

static void declare_job(SimReader *reader, const SimYaml *run) {
  const char *name = sim_yaml_get_text(run, "job");
  if (name == NULL)
    return;
  const char *count = sim_yaml_get_text(run, "count");
  guint64 places = count != NULL ? g_ascii_strtoull(count, NULL, 10) : 1;
  if (sim_yaml_get(run, "global") != NULL)
    places = SIM_MAX_NODES;
  SimDeclaredJob *job = sim_declare_job(reader, name);
  job->places = MAX(job->places, (guint)MIN(places, G_MAXINT));
}

void sim_declare_steps(SimReader *reader, const SimYaml *steps) {
  for (guint i = 0; i < sim_yaml_count(steps); i++) {
    const SimYaml *step = sim_yaml_item(steps, i);
    declare_job(reader, sim_yaml_get(step, "run"));
    sim_declare_volume_at(reader, sim_yaml_get(step, "register"));
    sim_declare_volume_at(reader, sim_yaml_get(step, "create"));
    sim_declare_steps(reader, sim_yaml_get(step, "parallel"));
  }
}

char *sim_format_step_line(const SimYaml *step) {
  if (step->kind == SIM_YAML_SCALAR)
    return g_strdup(step->text);
  const char *verb = sim_yaml_key(step, 0)->text;
  if (sim_yaml_is_null(sim_yaml_value(step, 0)))
    return g_strdup(verb);
  g_autofree char *keys = sim_yaml_format_line(sim_yaml_value(step, 0));
  return g_strdup_printf("%s: %s", verb, keys);
}

static const char *step_text(SimReader *reader, const SimYaml *step) {
  g_autofree char *line =
      sim_format_step_line(sim_hide_secrets(reader->scratch, reader->scenario->secrets, step));
  if (g_utf8_strlen(line, -1) <= LONGEST_TEXT)
    return sim_arena_strdup(reader->arena, line);
  *g_utf8_offset_to_pointer(line, LONGEST_TEXT) = '\0';
  return sim_arena_printf(reader->arena, "%s...", line);
}

static gboolean check_shape(SimReader *reader, const SimType *type, const SimYaml *node) {
  if (++reader->n_steps > SIM_MAX_STEPS)
    return sim_refuse(reader, node, "the scenario has more than the limit of %d steps",
                      SIM_MAX_STEPS);
  if (node->kind == SIM_YAML_SCALAR)
    return sim_need_scalar(reader, type, node);
  if (node->kind == SIM_YAML_LIST || node->len == 0)
    return sim_refuse(reader, node, "a step is one verb, such as \"stop: {job: web}\"");
  if (node->len == 1)
    return TRUE;
  const char *second = sim_yaml_key(node, 1)->text;
  const char *hint = sim_names_find(&sim_verb_names, second) >= 0
                         ? "start each step with \"- \""
                         : "a verb's keys go inside its braces, or are indented further than it";
  return sim_refuse_with_hint(reader, sim_yaml_key(node, 1), hint,
                              "a step is one verb, but this one has \"%s\" beside \"%s\"", second,
                              sim_yaml_key(node, 0)->text);
}

static gboolean read_step(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  if (!check_shape(reader, type, node))
    return FALSE;
  gboolean bare = node->kind == SIM_YAML_SCALAR;
  const SimYaml nothing = {.pos = node->pos, .text = ""};
  SimKey verb;
  if (!sim_find_key(reader, type, bare ? node : sim_yaml_key(node, 0), &verb))
    return FALSE;

  reader->step += !reader->in_parallel;
  SimStepForm form = {.step = {.pos = node->pos}};
  form.step.verb = (SimVerb)sim_names_find(&sim_verb_names, verb.name);
  if (!sim_read_key(reader, &verb, bare ? &nothing : sim_yaml_value(node, 0), &form))
    return FALSE;
  form.step.text = step_text(reader, node);
  *(SimStep *)out = form.step;
  return TRUE;
}

static const SimYaml *write_step(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                 gconstpointer value) {
  const SimStepForm form = {.step = *(const SimStep *)value};
  const SimKey *verb = &verbs[form.step.verb];
  const SimYaml *name = sim_yaml_scalar(writer->arena, verb->name);
  const SimYaml *keys = verb->type->write(writer, verb->type, (const char *)&form + verb->offset);
  if (keys == NULL || (keys->kind == SIM_YAML_MAP && keys->len == 0))
    return name;
  SimYaml *step = sim_yaml_collection(writer->arena, SIM_YAML_MAP, 1);
  sim_yaml_put(step, name, keys);
  return step;
}

const SimType sim_type_step = {SIM_TYPE(SIM_KIND_STEP, "a step", SimStep, read_step, write_step),
                               .keys = verbs};

static gboolean read_steps(SimReader *reader, const SimType *type, const SimYaml *node,
                           gpointer out) {
  if (sim_yaml_is_null(node))
    return sim_refuse_kind(reader, node, "a list");
  return sim_read_list(reader, type, node, out);
}

const SimType sim_type_steps = {SIM_SPECIAL_LIST_TYPE(&sim_type_step, read_steps, sim_write_list),
                                .max = SIM_MAX_STEPS};

/* Faults in the plugin and on the disk. */
#include "fusefs/op.h"
#include "scenario/language/keys.h"

#define STEP(field) SIM_FORM(step.field)

const SimType sim_type_skip = {SIM_NUMBER_TYPE("a whole number", 0, G_MAXINT)};
const SimType sim_type_code = {SIM_WORD_TYPE("a gRPC status code", &sim_code_names)};

static const SimNames always_names = SIM_NAMES("always");
static const SimType times = {SIM_NUMBER_TYPE("a whole number or \"always\"", 1, G_MAXINT),
                              .names = &always_names};

const SimKey sim_narrowing_keys[] = {
    {"volume", &sim_type_volume, offsetof(SimSelector, volume), "Only for this volume."},
    {"node", &sim_type_node, offsetof(SimSelector, node), "Only on this node."},
    {"job", &sim_type_job, offsetof(SimSelector, job), "Only for this job or allocation."},
    {0},
};

static const SimKey selector_keys[] = {
    {"call", &sim_type_call, STEP(select.call), "The CSI call.", .required = TRUE},
    {.include = sim_narrowing_keys, .offset = STEP(select)},
    {"skip", &sim_type_skip, STEP(skip), "Let this many matching calls pass first.", "0"},
    {0},
};

static const SimKey partial_selector_keys[] = {
    {"call", &sim_type_call, STEP(select.call), "Only for this CSI call."},
    {.include = sim_narrowing_keys, .offset = STEP(select)},
    {0},
};

static const SimKey keep_keys[] = {
    {"keep", &sim_type_boolean, STEP(keep),
     "Do not heal it after the last step, and exempt its volume from the leak rules.", "false"},
    {0},
};

static const SimKey call_fault_keys[] = {
    {"effect", &sim_type_boolean, STEP(effect), "Let the plugin do the call's work first.",
     "false"},
    {"optional", &sim_type_boolean, STEP(optional), "It is no failure if no call matches.",
     "false"},
    {.include = keep_keys},
    {0},
};

static gboolean check_fail(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimStep *step = &((SimStepForm *)value)->step;
  return step->code != SIM_CODE_OK || sim_forbid(reader, map, "message", "with \"code: OK\"");
}

const SimType sim_type_fail = {
    SIM_VERB_TYPE("fail"),
    .keys = SIM_KEYS(
        {.include = selector_keys},
        {"code", &sim_type_code, STEP(code), "The answer; OK is a false success.", "INTERNAL"},
        {"message", &sim_type_sentence, STEP(message), "The text of the answer."},
        {"times", &times, STEP(times), "How many calls get it, or \"always\".", "1"},
        {.include = call_fault_keys}),
    .shorthand = "call",
    .check = check_fail,
};

static gboolean check_hold(SimReader *reader, G_GNUC_UNUSED const SimYaml *map, gpointer value) {
  const SimStep *step = &((SimStepForm *)value)->step;
  reader->holds[step->select.call] = (SimHoldSeen){TRUE, step->effect, step->skip};
  reader->holds[SIM_CALL_NONE] = reader->holds[step->select.call];
  return TRUE;
}

const SimType sim_type_hold = {
    SIM_VERB_TYPE("hold"),
    .keys = SIM_KEYS({.include = selector_keys},
                     {"times", &times, STEP(times), "How many calls it parks, or \"always\".", "1"},
                     {.include = call_fault_keys}),
    .shorthand = "call",
    .check = check_hold,
};

/* A release may be a copy of its hold, but `skip` and `effect` cannot pick among holds. */
static gboolean check_release(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimStep *step = &((SimStepForm *)value)->step;
  const SimHoldSeen *hold = &reader->holds[step->select.call];
  const char *call = sim_name_of(&sim_call_names, step->select.call);
  if (!hold->seen)
    return sim_refuse(reader, map, "there is nothing to release: no earlier step holds %s",
                      step->select.call != SIM_CALL_NONE ? call : "a call");
  const char *because = "here, unless it repeats that of the latest \"hold\"";
  return (step->effect == hold->effect || sim_forbid(reader, map, "effect", because)) &&
         (step->skip == hold->skip || sim_forbid(reader, map, "skip", because));
}

const SimType sim_type_release = {
    SIM_VERB_TYPE("release"),
    .keys = SIM_KEYS(
        {.include = partial_selector_keys},
        {"skip", &sim_type_skip, STEP(skip), "May repeat that of the hold.", "0"},
        {"effect", &sim_type_boolean, STEP(effect), "May repeat that of the hold.", "false"}),
    .shorthand = "call",
    .check = check_release,
};

/* No fault is on both a call and a path. */
static gboolean check_heal(SimReader *reader, const SimYaml *map, G_GNUC_UNUSED gpointer value) {
  return sim_forbid_both(reader, map, "call", "path");
}

const SimType sim_type_heal = {
    SIM_VERB_TYPE("heal"),
    .keys =
        SIM_KEYS({.include = partial_selector_keys},
                 {"path", &sim_type_path_or_root, STEP(select.path), "Only faults on this path."}),
    .shorthand = "call",
    .check = check_heal,
};

static const SimNames op_names = SIM_NAMES(
    [FUSEFS_OP_STAT] = "stat", [FUSEFS_OP_OPEN] = "open", [FUSEFS_OP_READ] = "read",
    [FUSEFS_OP_WRITE] = "write", [FUSEFS_OP_SYNC] = "sync", [FUSEFS_OP_MKDIR] = "mkdir",
    [FUSEFS_OP_REMOVE] = "remove", [FUSEFS_OP_RENAME] = "rename", [FUSEFS_OP_LIST] = "list");
static const SimType op = {SIM_WORD_TYPE("a filesystem operation", &op_names)};
static const SimType ops = {SIM_SET_TYPE(&op)};

static const SimNames cure_names =
    SIM_NAMES([SIM_UNTIL_DEFAULT] = "healed", [SIM_UNTIL_UNSTAGED] = "unstaged");
static const SimType cure = {SIM_WORD_TYPE("what can end a break", &cure_names)};

static gboolean check_break(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStep *step = &((SimStepForm *)value)->step;
  const char *with_state = "with \"state\"";
  if (step->in_state ? !sim_forbid(reader, map, "volume", with_state) ||
                           !sim_forbid(reader, map, "path", with_state) ||
                           !sim_forbid(reader, map, "until", with_state) ||
                           !sim_need_node(reader, map, &step->select)
                     : !sim_need_either(reader, map, "volume", "path"))
    return FALSE;
  if ((step->errnum != 0) + step->hang + (step->duration > 0) != 1)
    return sim_refuse(reader, map,
                      "\"break\" needs exactly one of \"errno\", \"hang: true\" and \"delay\"");
  if (step->select.path != NULL && step->until != SIM_UNTIL_DEFAULT &&
      !sim_forbid(reader, map, "until", "with \"path\""))
    return FALSE;
  return step->select.path == NULL || sim_need_node(reader, map, &step->select);
}

static const SimKey break_keys[] = {
    {"volume", &sim_type_volume, STEP(select.volume), "Break this volume's contents."},
    {"path", &sim_type_path_or_root, STEP(select.path), "Break this path and all below it."},
    {"state", &sim_type_boolean, STEP(in_state), "Break a real driver's state directory.", "false"},
    {"node", &sim_type_node, STEP(select.node), "The node on which it is broken."},
    {"errno", &sim_type_errno, STEP(errnum), "Operations fail with this error."},
    {"hang", &sim_type_boolean, STEP(hang), "Operations wait until it is healed.", "false"},
    {"delay", &sim_type_delay, STEP(duration), "Operations take this long."},
    {"ops", &ops, STEP(ops), "The operations that it strikes.", "all"},
    {"skip", &sim_type_skip, STEP(skip), "Let this many of them pass first.", "0"},
    {"times", &times, STEP(times), "How many it strikes, or \"always\".", "always"},
    {"until", &cure, STEP(until), "With \"unstaged\" it ends with the volume's mounts on the node.",
     "healed"},
    {"optional", &sim_type_boolean, STEP(optional), "It is no failure if it strikes nothing.",
     "false"},
    {.include = keep_keys},
    {0},
};

const SimType sim_type_break = {SIM_VERB_TYPE("break"), .keys = break_keys, .check = check_break};

static gboolean check_busy(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  if (!sim_need_either(reader, map, "job", "path"))
    return FALSE;
  if (form->step.select.path == NULL)
    return sim_pick_mount(reader, map, form);
  return sim_forbid(reader, map, "volume", "with \"path\"") &&
         sim_need_node(reader, map, &form->step.select);
}

const SimType sim_type_busy = {
    SIM_PACKED_VERB_TYPE("\"busy\"", "busy", sim_write_with_mount),
    .keys = SIM_KEYS({"job", &sim_type_job, STEP(select.job), "Keep this job's mount open."},
                     {"volume", &sim_type_line, SIM_FORM(mount_name),
                      "Which of the job's mounts, by volume or by name."},
                     {"path", &sim_type_path, STEP(select.path), "Keep the mount here open."},
                     {"node", &sim_type_node, STEP(select.node), "The node that has the mount."},
                     {.include = keep_keys}),
    .shorthand = "job",
    .check = check_busy,
};

static const SimKey path_keys[] = {
    {"path", &sim_type_path, STEP(select.path), "The path, relative to the plugin's root.",
     .required = TRUE},
    {"node", &sim_type_node, STEP(select.node), "The node, unless there is only one."},
    {0},
};

const SimType sim_type_unmount = {SIM_VERB_TYPE("unmount"), .keys = path_keys, .shorthand = "path",
                                  .check = sim_check_node};

const SimType sim_type_remove_path = {SIM_VERB_TYPE("remove_path"), .keys = path_keys,
                                      .shorthand = "path", .check = sim_check_node};

const SimType sim_type_lose = {
    SIM_VERB_TYPE("lose"),
    .keys = SIM_KEYS({"volume", &sim_type_volume, STEP(select.volume),
                      "The volume that the provider deletes.", .required = TRUE}),
    .shorthand = "volume",
};

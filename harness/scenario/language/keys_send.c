/* The step that sends one call as it is written. */
#include "scenario/language/keys.h"

#define SEND(field) SIM_FORM(send.field)
#define CALL(name) (1U << SIM_CALL_##name)

static const SimNames omission_names =
    SIM_NAMES("name", "volume_id", "node_id", "staging_path", "target_path", "volume_capability");
static const SimType omission = {SIM_WORD_TYPE("a field of a request", &omission_names)};
static const SimType omissions = {SIM_SET_TYPE(&omission)};

static gboolean read_capacity(SimReader *reader, const SimType *type G_GNUC_UNUSED,
                              const SimYaml *node, gpointer out) {
  return sim_type_size.read(reader, &sim_type_size, node, out);
}

static const SimYaml *write_capacity(SimWriter *writer, const SimType *type G_GNUC_UNUSED,
                                     gconstpointer value) {
  return *(const guint64 *)value != 0 ? sim_type_size.write(writer, &sim_type_size, value) : NULL;
}

static const SimType capacity = {
    SIM_TYPE(SIM_KIND_TEXT, "a size", guint64, read_capacity, write_capacity),
    .pattern = "^" SIM_SIZE_PATTERN "$"};

enum {
  ATTACHING = CALL(CONTROLLER_PUBLISH) | CALL(CONTROLLER_UNPUBLISH),
  ON_A_PATH = CALL(NODE_EXPAND) | CALL(NODE_GET_STATS),
  WITH_STAGING = CALL(NODE_STAGE) | CALL(NODE_UNSTAGE) | CALL(NODE_PUBLISH) | ON_A_PATH,
  WITH_TARGET = CALL(NODE_PUBLISH) | CALL(NODE_UNPUBLISH) | ON_A_PATH,
  WITH_CAPABILITY = CALL(CREATE_VOLUME) | CALL(CONTROLLER_PUBLISH) | CALL(VALIDATE_CAPABILITIES) |
                    CALL(NODE_STAGE) | CALL(NODE_PUBLISH),
  WITH_VOLUME =
      ((1U << SIM_N_CALLS) - 1) & ~(CALL(LIST_VOLUMES) | CALL(GET_CAPACITY) | CALL(PROBE)),
};

static const struct {
  const char *key;
  guint calls;
} fields[] = {
    {"volume", WITH_VOLUME},
    {"staging_path", WITH_STAGING},
    {"target_path", WITH_TARGET},
    {"node_id", ATTACHING},
    {"access_mode", WITH_CAPABILITY},
    {"mount_flags", WITH_CAPABILITY},
    {"readonly", CALL(CONTROLLER_PUBLISH) | CALL(NODE_PUBLISH)},
    {"capacity", CALL(CREATE_VOLUME) | CALL(CONTROLLER_EXPAND) | CALL(NODE_EXPAND)},
};

static const guint omissible[] = {
    [SIM_OMIT_NAME] = CALL(CREATE_VOLUME),
    [SIM_OMIT_VOLUME_ID] = WITH_VOLUME & ~CALL(CREATE_VOLUME),
    [SIM_OMIT_NODE_ID] = ATTACHING,
    [SIM_OMIT_STAGING_PATH] = WITH_STAGING,
    [SIM_OMIT_TARGET_PATH] = WITH_TARGET,
    [SIM_OMIT_CAPABILITY] = WITH_CAPABILITY,
};

static gboolean check_send(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  guint call = 1U << form->step.select.call;
  const char *name = sim_name_of(&sim_call_names, form->step.select.call);
  g_autofree char *because = g_strconcat("in ", name, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    if ((fields[i].calls & call) == 0 && !sim_forbid(reader, map, fields[i].key, because))
      return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS(omissible); i++)
    if (sim_send_omits(&form->send, i) && (omissible[i] & call) == 0)
      return sim_refuse(reader, sim_yaml_get(map, "omit"), "%s has no %s to omit", name,
                        sim_name_of(&omission_names, i));
  if ((WITH_VOLUME & call) != 0 && form->step.select.volume == NULL)
    return sim_refuse(reader, map, "\"send\" needs \"volume\" for %s", name);
  form->step.send = sim_arena_copy(reader->arena, &form->send, sizeof form->send);
  return sim_need_node(reader, map, &form->step.select);
}

static const SimYaml *write_send(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimStepForm form = *(const SimStepForm *)value;
  form.send = *form.step.send;
  return sim_write_record(writer, type, &form);
}

static const SimKey keys[] = {
    {"call", &sim_type_call, SIM_FORM(step.select.call), "The CSI call.", .required = TRUE},
    {"volume", &sim_type_volume, SIM_FORM(step.select.volume), "The volume that it is about."},
    {"node", &sim_type_node, SIM_FORM(step.select.node), "The node, unless there is only one."},
    {"staging_path", &sim_type_path, SEND(staging_path), "Instead of the volume's own."},
    {"target_path", &sim_type_path, SEND(target_path), "Instead of that of its newest job."},
    {"node_id", &sim_type_line, SEND(node_id), "Instead of the node's own."},
    {"access_mode", &sim_type_access_mode, SEND(access_mode), "Instead of that job's."},
    {"readonly", &sim_type_maybe, SEND(readonly), "Instead of that job's."},
    {"mount_flags", &sim_type_lines, SEND(mount_flags), "Instead of that job's."},
    {"capacity", &capacity, SEND(capacity), "The size required, instead of the volume's."},
    {"omit", &omissions, SEND(omit), "Fields to leave out of the request."},
    {0},
};

const SimType sim_type_send = {SIM_PACKED_VERB_TYPE("\"send\"", "send", write_send), .keys = keys,
                               .shorthand = "call", .check = check_send};

/* expect about a volume. */
#include "scenario/language/keys.h"

#define FACT(field) offsetof(SimFactForm, field)

/* Facts are text, so these words are kept by name. "none" is a fact that the system lacks. */
static gboolean read_fact_word(SimReader *reader, const SimType *type, const SimYaml *node,
                               gpointer out) {
  int value = 0;
  gboolean ok = sim_read_word(reader, type, node, &value);
  *(const char **)out = sim_name_of(type->names, (guint)value);
  return ok;
}

#define FACT_WORD_TYPE(description, ...)                                                           \
  SIM_TYPE(SIM_KIND_WORD, description, char *, read_fact_word, sim_write_text),                    \
      .names = &(const SimNames)SIM_NAMES(__VA_ARGS__, "none")

static const SimType volume_state = {FACT_WORD_TYPE(
    "a state of a volume", "CREATED", "NODE_READY", "VOL_READY", "PUBLISHED", "CONTROLLER_PUBLISH",
    "CONTROLLER_UNPUBLISH", "NODE_STAGE", "NODE_UNSTAGE", "NODE_PUBLISH", "NODE_UNPUBLISH")};
static const SimType publish_status = {FACT_WORD_TYPE("a publish status", "pending-publish",
                                                      "published", "pending-node-unpublish",
                                                      "pending-unpublish")};
static const SimType availability = {FACT_WORD_TYPE("an availability", "active", "pause", "drain")};
static const SimType resource_type = {FACT_WORD_TYPE("a type of disk", "mount", "block", "raw")};

static gboolean read_fact_size(SimReader *reader, G_GNUC_UNUSED const SimType *type,
                               const SimYaml *node, gpointer out) {
  guint64 bytes = 0;
  gboolean is_none = node->text != NULL && g_ascii_strcasecmp(node->text, "none") == 0;
  if (!is_none && !sim_type_size.read(reader, &sim_type_size, node, &bytes))
    return FALSE;
  g_autofree char *text = sim_size_format(bytes);
  *(const char **)out = is_none ? "none" : sim_arena_intern(reader->arena, text);
  return TRUE;
}

static const SimType fact_size = {
    SIM_TEXT_TYPE("a size", read_fact_size),
    .pattern = "^([nN][oO][nN][eE]|" SIM_SIZE_PATTERN ")$",
};

static gboolean read_node_name(SimReader *reader, G_GNUC_UNUSED const SimType *type,
                               const SimYaml *node, gpointer out) {
  const SimNodeSpec *spec = NULL;
  if (!sim_type_node.read(reader, &sim_type_node, node, &spec))
    return FALSE;
  *(const char **)out = spec->name;
  return TRUE;
}

static const SimType node_name = {SIM_TEXT_TYPE("a node", read_node_name)};
static const SimType publish = {
    SIM_MAP_TYPE(SimPair, &node_name, &publish_status, offsetof(SimPair, value)), .min = 1};

static const SimType resource = {
    SIM_RECORD_TYPE("\"resource\"", SimFactForm),
    .keys =
        SIM_KEYS({"type", &resource_type, FACT(resource_type), "What the disk is offered as."},
                 {"id", &sim_type_line, FACT(resource_id), "Its CSI ID, or \"none\"."},
                 {"profile", &sim_type_name, FACT(resource_profile), "Its profile, or \"none\"."},
                 {"size", &fact_size, FACT(resource_size), "Its size."}),
    .shorthand = "type",
};

static const SimType claim_state = {SIM_WORD_TYPE("a state of a claim", &sim_claim_state_names)};
static gboolean check_claims(SimReader *reader, const SimYaml *node, G_GNUC_UNUSED gpointer value) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; node->kind == SIM_YAML_LIST && i < node->len; i++)
    if (!g_hash_table_add(seen, (gpointer)node->items[i]->text))
      return sim_refuse(reader, node->items[i], "\"claims\" already has \"%s\"",
                        node->items[i]->text);
  return TRUE;
}

static const SimType claims = {
    SIM_MAP_TYPE(SimClaimEntry, &sim_type_job, &claim_state, offsetof(SimClaimEntry, state)),
    .bare_keys = TRUE,
    .check = check_claims,
};
static const SimType attached = {SIM_LIST_TYPE(&sim_type_node), .unique = TRUE};

static const SimKey volume_keys[] = {
    {"volume", &sim_type_volume, SIM_FORM(step.select.volume), "The volume.", .required = TRUE},
    {"claims", &claims, SIM_FORM(expect.claims),
     "All the jobs that claim it: a list, or a map to the state of each claim.",
     .per_system = TRUE},
    {"attached", &attached, SIM_FORM(expect.attached), "All the nodes that it is attached to."},
    {"exists", &sim_type_maybe, SIM_FORM(expect.exists), "Whether the storage backend has it."},
    {"capacity", &fact_size, SIM_FORM(facts.capacity), "Its size, as the system knows it.",
     .per_system = TRUE},
    {"availability", &availability, SIM_FORM(facts.availability), "Its availability.",
     .per_system = TRUE},
    {"publish", &publish, SIM_FORM(facts.publish), "Its publish status on these nodes.",
     .per_system = TRUE},
    {"state", &volume_state, SIM_FORM(facts.state), "Its state in the storage provider.",
     .word = "volume_state", .per_system = TRUE},
    {"resource", &resource, SIM_FORM(facts), "The disk resource that stands for it.",
     .per_system = TRUE},
    {.include = sim_within_keys},
    {0},
};

static const char publish_prefix[] = "publish.";

static const struct {
  const char *key;
  gsize offset;
} fact_fields[] = {
    {"capacity", FACT(capacity)},
    {"availability", FACT(availability)},
    {"state", FACT(state)},
    {"resource.type", FACT(resource_type)},
    {"resource.id", FACT(resource_id)},
    {"resource.profile", FACT(resource_profile)},
    {"resource.size", FACT(resource_size)},
};

static SimMap flatten_facts(SimArena *arena, const SimFactForm *form) {
  SimMap facts = {sim_arena_array(arena, SimPair, G_N_ELEMENTS(fact_fields) + form->publish.len)};
  for (guint i = 0; i < G_N_ELEMENTS(fact_fields); i++) {
    const char *value = G_STRUCT_MEMBER(const char *, form, fact_fields[i].offset);
    if (value != NULL)
      facts.items[facts.len++] = (SimPair){fact_fields[i].key, value};
  }
  SIM_EACH (pair, form->publish)
    facts.items[facts.len++] =
        (SimPair){sim_arena_printf(arena, "%s%s", publish_prefix, pair->key), pair->value};
  facts.given = facts.len > 0;
  return facts;
}

static gboolean check_volume(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  SimExpect *expect = &form->expect;
  expect->facts = flatten_facts(reader->arena, &form->facts);
  return expect->claims.given || expect->attached.given || expect->exists != SIM_UNSET ||
         expect->facts.given ||
         sim_refuse(reader, map, "this expects nothing; add a key such as \"attached\"");
}

static const SimYaml *write_volume(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimStepForm form = *(const SimStepForm *)value;
  SimMap facts = form.expect.facts;
  for (guint i = 0; i < G_N_ELEMENTS(fact_fields); i++)
    G_STRUCT_MEMBER(const char *, &form.facts, fact_fields[i].offset) =
        sim_map_get(facts, fact_fields[i].key);
  SimMap *statuses = &form.facts.publish;
  statuses->items = sim_arena_array(writer->arena, SimPair, facts.len);
  SIM_EACH (fact, facts)
    if (g_str_has_prefix(fact->key, publish_prefix))
      statuses->items[statuses->len++] = (SimPair){fact->key + strlen(publish_prefix), fact->value};
  return sim_write_record(writer, type, &form);
}

const SimType sim_type_expect_volume = {
    SIM_PACKED_VERB_TYPE("\"expect\" about a volume", "expect", write_volume),
    .keys = volume_keys,
    .check = check_volume,
};

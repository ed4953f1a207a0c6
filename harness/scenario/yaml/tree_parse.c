/* From libyaml's events to a tree. Its own document loader has no limits and no merge keys. */
#include <yaml.h>

#include "scenario/limits.h"
#include "scenario/yaml/tree.h"
#include "scenario/yaml/tree_diagnose.h"

/* A node, and what each alias of it adds. */
typedef struct {
  const SimYaml *node;
  SimYamlCost cost;
  guint height;
} Anchor;

typedef struct {
  yaml_parser_t yaml;
  yaml_event_t event; /* The current one. */
  SimArena *arena;
  const SimSource *source;
  SimYamlCost *cost;
  GHashTable *anchors;
  guint deepest; /* Within the node being built. */
  GError **error;
} Parser;

G_GNUC_PRINTF(4, 5)
static gboolean fail(Parser *parser, SimPos pos, const char *hint, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *cause = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_source_fail(parser->source, pos, cause, hint, parser->error);
}

static const char *quotable(const Parser *parser, SimPos pos, const char *text) {
  return sim_source_may_quote(parser->source, pos.line) ? text : "...";
}

static gboolean advance(Parser *parser) {
  yaml_event_delete(&parser->event);
  return yaml_parser_parse(&parser->yaml, &parser->event) ||
         sim_yaml_fail_syntax(parser->source, &parser->yaml, parser->error);
}

static gboolean charge(Parser *parser, SimYamlCost cost, guint depth) {
  SimPos pos = sim_yaml_pos(parser->event.start_mark);
  parser->deepest = MAX(parser->deepest, depth);
  parser->cost->values += cost.values;
  parser->cost->bytes += cost.bytes;
  if (depth > SIM_MAX_NESTING)
    return fail(parser, pos, NULL, "nesting is deeper than the limit of %d", SIM_MAX_NESTING);
  if (parser->cost->values > SIM_MAX_VALUES)
    return fail(parser, pos, NULL,
                "with aliases expanded, the file has more than the limit of %d values",
                SIM_MAX_VALUES);
  if (parser->cost->bytes > SIM_MAX_EXPANDED_BYTES)
    return fail(parser, pos, NULL,
                "with aliases expanded, the file has more than the limit of 64 MiB of text");
  return TRUE;
}

static gboolean check_tag(Parser *parser, const yaml_char_t *tag) {
  static const char *const harmless[] = {"!",           YAML_STR_TAG,   YAML_INT_TAG,
                                         YAML_BOOL_TAG, YAML_FLOAT_TAG, YAML_NULL_TAG,
                                         YAML_SEQ_TAG,  YAML_MAP_TAG,   NULL};
  const char *text = (const char *)tag;
  return text == NULL || g_strv_contains(harmless, text) ||
         sim_yaml_fail_tag(parser->source, sim_yaml_pos(parser->event.start_mark), text,
                           parser->error);
}

static SimYaml *parse_node(Parser *parser, guint depth);

static SimYaml *parse_alias(Parser *parser, guint depth) {
  const char *name = (const char *)parser->event.data.alias.anchor;
  const Anchor *anchor = g_hash_table_lookup(parser->anchors, name);
  if (anchor == NULL) {
    fail(parser, sim_yaml_pos(parser->event.start_mark), NULL,
         "no complete value above has the anchor &%s",
         quotable(parser, sim_yaml_pos(parser->event.start_mark), name));
    return NULL;
  }
  if (!charge(parser, anchor->cost, depth + anchor->height))
    return NULL;
  return sim_arena_copy(parser->arena, anchor->node, sizeof(SimYaml));
}

static SimYaml *parse_scalar(Parser *parser, guint depth) {
  const char *text = (const char *)parser->event.data.scalar.value;
  gsize len = parser->event.data.scalar.length;
  if (!check_tag(parser, parser->event.data.scalar.tag) ||
      !charge(parser, (SimYamlCost){1, len}, depth))
    return NULL;
  if (strlen(text) != len) {
    fail(parser, sim_yaml_pos(parser->event.start_mark), NULL, "text cannot hold a NUL character");
    return NULL;
  }
  SimYaml *node = sim_yaml_scalar(parser->arena, sim_arena_strdup(parser->arena, text));
  node->quoted = parser->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
  return node;
}

static gboolean is_merge_key(const SimYaml *key) {
  return !key->quoted && g_str_equal(key->text, "<<");
}

/* Adds the entries of the maps in `sources` whose keys are not yet in `seen`. */
static gboolean merge(Parser *parser, const SimYaml *sources, GHashTable *seen,
                      GPtrArray *entries) {
  for (guint i = 0; i < sim_yaml_count(sources); i++) {
    const SimYaml *map = sim_yaml_item(sources, i);
    if (map->kind != SIM_YAML_MAP)
      return fail(parser, map->pos, NULL, "\"<<\" merges a map, or a list of maps");
    for (guint j = 0; j < map->len; j++) {
      if (!g_hash_table_add(seen, (gpointer)sim_yaml_key(map, j)->text))
        continue;
      g_ptr_array_add(entries, (gpointer)sim_yaml_key(map, j));
      g_ptr_array_add(entries, (gpointer)sim_yaml_value(map, j));
    }
  }
  return TRUE;
}

/* Checks the keys among `entries`, and puts what a merge key stands for in its place. */
static gboolean resolve_keys(Parser *parser, GPtrArray *entries) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  guint merge_at = G_MAXUINT;
  for (guint i = 0; i < entries->len; i += 2) {
    const SimYaml *key = entries->pdata[i];
    if (key->kind != SIM_YAML_SCALAR)
      return fail(parser, key->pos, NULL, "a key must be text, not a list or a map");
    const SimYaml *first = g_hash_table_lookup(seen, key->text);
    if (first != NULL)
      return fail(parser, key->pos, NULL, "duplicate key \"%s\"; it is already on line %u",
                  quotable(parser, key->pos, key->text), first->pos.line);
    g_hash_table_insert(seen, (gpointer)key->text, (gpointer)key);
    if (is_merge_key(key))
      merge_at = i;
  }
  if (merge_at == G_MAXUINT)
    return TRUE;
  const SimYaml *sources = entries->pdata[merge_at + 1];
  g_ptr_array_remove_range(entries, merge_at, 2);
  return merge(parser, sources, seen, entries);
}

static SimYaml *new_collection(Parser *parser, SimYamlKind kind, const GPtrArray *children) {
  SimYaml *node = sim_arena_array(parser->arena, SimYaml, 1);
  node->kind = kind;
  node->len = kind == SIM_YAML_MAP ? children->len / 2 : children->len;
  node->items = sim_arena_copy(parser->arena, children->pdata, children->len * sizeof(gpointer));
  return node;
}

static SimYaml *parse_collection(Parser *parser, SimYamlKind kind, const yaml_char_t *tag,
                                 guint depth) {
  if (!check_tag(parser, tag) || !charge(parser, (SimYamlCost){1, 0}, depth))
    return NULL;
  g_autoptr(GPtrArray) children = g_ptr_array_new();
  for (;;) {
    if (!advance(parser))
      return NULL;
    if (parser->event.type == YAML_SEQUENCE_END_EVENT ||
        parser->event.type == YAML_MAPPING_END_EVENT)
      break;
    SimYaml *child = parse_node(parser, depth + 1);
    if (child == NULL)
      return NULL;
    g_ptr_array_add(children, child);
  }
  if (kind == SIM_YAML_MAP && !resolve_keys(parser, children))
    return NULL;
  return new_collection(parser, kind, children);
}

static SimYaml *parse_content(Parser *parser, guint depth, const char **out_anchor) {
  const yaml_event_t *event = &parser->event;
  switch (event->type) {
  case YAML_SCALAR_EVENT:
    *out_anchor = sim_arena_strdup(parser->arena, (const char *)event->data.scalar.anchor);
    return parse_scalar(parser, depth);
  case YAML_SEQUENCE_START_EVENT:
    *out_anchor = sim_arena_strdup(parser->arena, (const char *)event->data.sequence_start.anchor);
    return parse_collection(parser, SIM_YAML_LIST, event->data.sequence_start.tag, depth);
  case YAML_MAPPING_START_EVENT:
    *out_anchor = sim_arena_strdup(parser->arena, (const char *)event->data.mapping_start.anchor);
    return parse_collection(parser, SIM_YAML_MAP, event->data.mapping_start.tag, depth);
  default:
    return parse_alias(parser, depth);
  }
}

/* Builds the node that starts with the current event, and stops on its last. */
static SimYaml *parse_node(Parser *parser, guint depth) {
  SimPos pos = sim_yaml_pos(parser->event.start_mark);
  SimYamlCost before = *parser->cost;
  guint deepest_outside = parser->deepest;
  parser->deepest = depth;

  const char *name = NULL;
  SimYaml *node = parse_content(parser, depth, &name);
  if (node == NULL)
    return NULL;
  node->pos = pos;
  node->anchored = name != NULL;
  if (name != NULL) {
    SimYamlCost cost = {parser->cost->values - before.values, parser->cost->bytes - before.bytes};
    Anchor anchor = {node, cost, parser->deepest - depth};
    g_hash_table_insert(parser->anchors, (gpointer)name,
                        sim_arena_copy(parser->arena, &anchor, sizeof anchor));
  }
  parser->deepest = MAX(parser->deepest, deepest_outside);
  return node;
}

static const SimYaml *parse_stream(Parser *parser) {
  g_autoptr(GPtrArray) documents = g_ptr_array_new();
  while (advance(parser)) {
    if (parser->event.type == YAML_STREAM_END_EVENT)
      return new_collection(parser, SIM_YAML_LIST, documents);
    if (parser->event.type != YAML_DOCUMENT_START_EVENT)
      continue;
    g_hash_table_remove_all(parser->anchors);
    SimYaml *root = advance(parser) ? parse_node(parser, 1) : NULL;
    if (root == NULL)
      return NULL;
    if (!sim_yaml_is_null(root))
      g_ptr_array_add(documents, root);
  }
  return NULL;
}

const SimYaml *sim_yaml_parse(SimArena *arena, const SimSource *source, SimYamlCost *cost,
                              GError **error) {
  if (!sim_yaml_check_not_hcl(source, error))
    return NULL;
  g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
  Parser parser = {
      .arena = arena, .source = source, .cost = cost, .anchors = anchors, .error = error};
  if (!yaml_parser_initialize(&parser.yaml))
    g_error("out of memory");
  yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(&parser.yaml, (const guchar *)source->text, source->len);
  const SimYaml *documents = parse_stream(&parser);
  yaml_event_delete(&parser.event);
  yaml_parser_delete(&parser.yaml);
  return documents;
}

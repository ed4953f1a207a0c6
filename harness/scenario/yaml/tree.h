/* YAML as a tree of text with positions. Aliases and merge keys are resolved, and keys are unique
 * scalars. What a scalar means is left to the key that it belongs to. */
#pragma once

#include "scenario/yaml/source.h"

typedef enum {
  SIM_YAML_SCALAR,
  SIM_YAML_LIST,
  SIM_YAML_MAP,
} SimYamlKind;

typedef struct SimYaml SimYaml;
struct SimYaml {
  guint8 kind;     /* A SimYamlKind. */
  guint8 quoted;   /* A scalar that is text, whatever it looks like. */
  guint8 anchored; /* It has an &anchor. */
  guint len;       /* A list's items, or a map's entries. */
  SimPos pos;
  const char *text;      /* NULL unless it is a scalar. */
  const SimYaml **items; /* A map has each key and then its value. */
};

/* How much has been parsed so far, to hold against the limits. */
typedef struct {
  gsize values;
  gsize bytes;
} SimYamlCost;

/* Returns the list of the source's documents, less empty ones. */
const SimYaml *sim_yaml_parse(SimArena *arena, const SimSource *source, SimYamlCost *cost,
                              GError **error);

/* Returns a new string with the node on one line. */
char *sim_yaml_format_line(const SimYaml *node);

/* Returns a new string with a line for each item or entry, and a literal block for a scalar of
 * several lines. */
char *sim_yaml_format_block(const SimYaml *node);

/* Borrows `text`, and passes NULL through. */
SimYaml *sim_yaml_scalar(SimArena *arena, const char *text);

/* An empty list or map, to which `room` items or entries can be added. */
SimYaml *sim_yaml_collection(SimArena *arena, SimYamlKind kind, guint room);
void sim_yaml_append(SimYaml *list, const SimYaml *item);
void sim_yaml_put(SimYaml *map, const SimYaml *key, const SimYaml *value);

static inline const SimYaml *sim_yaml_key(const SimYaml *map, gsize index) {
  return map->items[2 * index];
}

static inline const SimYaml *sim_yaml_value(const SimYaml *map, gsize index) {
  return map->items[2 * index + 1];
}

/* These take any node or NULL, and return NULL unless it is a map with that key. */
const SimYaml *sim_yaml_get(const SimYaml *map, const char *key);
const SimYaml *sim_yaml_get_key(const SimYaml *map, const char *key);
const char *sim_yaml_get_text(const SimYaml *map, const char *key);

/* Whether it is nothing, "~" or "null". */
gboolean sim_yaml_is_null(const SimYaml *node);

/* Where a list is expected, null is an empty one and anything else is its only item. */
guint sim_yaml_count(const SimYaml *node);
const SimYaml *sim_yaml_item(const SimYaml *node, guint index);

/* Ignores positions and quotes. Either may be NULL. */
gboolean sim_yaml_equal(const SimYaml *a, const SimYaml *b);

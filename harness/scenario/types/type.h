/* How the scenario language is described. The tables in keys_*.c form one tree of types, rooted at
 * sim_type_scenario, which the loader, the writer and the JSON Schema all walk. */
#pragma once

#include "scenario/scenario.h"
#include "scenario/yaml/tree.h"

typedef struct SimReader SimReader;
typedef struct SimWriter SimWriter;
typedef struct SimType SimType;

typedef enum {
  SIM_KIND_TEXT, /* With an `item`: that, or a boolean. */
  SIM_KIND_BOOLEAN,
  SIM_KIND_NUMBER, /* From `min` to `max`, or one of `names`. */
  SIM_KIND_WORD,   /* One of `names`. */
  SIM_KIND_LIST,   /* A SIM_LIST of `item`. */
  SIM_KIND_MAP,    /* A SIM_LIST of entries, each with a `key` and, at `value_offset`, an `item`. */
  SIM_KIND_RECORD, /* A struct, with a field for each of `keys`. */
  SIM_KIND_STEP,   /* One of `keys`. */
  SIM_KIND_SUBJECT,  /* The record of the first of `keys` that it has. */
  SIM_KIND_SWITCHES, /* A map from the dialect's switches to booleans. */
  SIM_KIND_METRIC,   /* One of the dialect's metrics. */
  SIM_KIND_SYSTEM,   /* One of the dialects. */
  SIM_KIND_FREEFORM, /* A map of anything. */
} SimKind;

typedef struct SimKey SimKey;
struct SimKey {
  const char *name;
  const SimType *type;
  gsize offset;
  const char *about;
  const char *fallback; /* The default, as it would be written. */
  gboolean required;

  /* Only systems that list "PLACE.NAME" in SimDialect.words have it. */
  gboolean per_system;
  const char *place; /* That of its record if NULL. */
  const char *word;  /* Stands for `name` there, where that would be ambiguous. */

  /* A row without a name stands for these keys, at its `offset` and in its `place`. */
  const SimKey *include;
  /* Or for a system's own keys: the offset in SimDialect of the pointer to them. */
  gsize include_own;

  /* sim_type_keys() sets these in a system's own key, whose `offset` is then that of the pointer to
   * the system's struct. */
  gsize own_size, own_offset;
};

/* The row for the keys that SimDialect has in `member`, whose struct's pointer is at `pointer`. */
#define SIM_OWN_KEYS(member, pointer)                                                              \
  .offset = (pointer), .include_own = offsetof(SimDialect, member)

#define SIM_KEYS(...) ((const SimKey[]){__VA_ARGS__, {0}})

typedef gboolean SimReadFunc(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out);

/* Returns NULL for a value that is not set. */
typedef const SimYaml *SimWriteFunc(SimWriter *writer, const SimType *type, gconstpointer value);

/* `map` is the record as it was written, and `value` its struct. */
typedef gboolean SimCheckFunc(SimReader *reader, const SimYaml *map, gpointer value);

struct SimType {
  SimKind kind;
  const char *what; /* For messages: "a duration". */
  gsize size;       /* Of the C value; for a map, of one entry. */
  SimReadFunc *read;
  SimWriteFunc *write;

  const char *pattern; /* For the schema: what text must match. */
  const SimNames *names;
  guint64 min, max; /* A number's value, the bytes of text, or the length of a list. */

  const SimType *item;
  const SimType *key;
  gsize value_offset;
  gboolean unique;    /* Items, or keys, are pointers and must differ. */
  gboolean bare_keys; /* The map may be written as a list of its keys. */

  const SimKey *keys;
  const char *place;     /* The first half of its keys' words. */
  const char *shorthand; /* The key that a lone scalar stands for. */
  gboolean has_anchors;  /* Keys that start with "x-" may hold anchors. */
  SimCheckFunc *prepare; /* After defaults are filled in, before keys are read. May be NULL. */
  SimCheckFunc *check;   /* After keys are read. May be NULL. */
};

enum {
  SIM_MAX_KEYS = 40,
};

typedef struct {
  SimKey items[SIM_MAX_KEYS];
  guint len;
} SimKeys;

/* Lists the type's keys in the order in which they are read, with included ones and the dialect's
 * own in their place. It keeps those that the dialect lacks, because their defaults still hold. */
void sim_type_keys(const SimType *type, const SimDialect *dialect, SimKeys *out);

/* The layout that every SIM_LIST shares. Copy it with memcpy(). */
typedef SIM_LIST(char) SimAnyList;

SimReadFunc sim_read_word, sim_read_list, sim_read_map, sim_read_record;
SimWriteFunc sim_write_word, sim_write_list, sim_write_map, sim_write_record, sim_write_text;

/* Each of these starts the initialiser of a SimType. */

#define SIM_TYPE(type_kind, description, Value, read_func, write_func)                             \
  .kind = (type_kind), .what = (description), .size = sizeof(Value), .read = (read_func),          \
  .write = (write_func)

#define SIM_WORD_TYPE(description, word_names)                                                     \
  SIM_TYPE(SIM_KIND_WORD, description, int, sim_read_word, sim_write_word), .names = (word_names)

#define SIM_SPECIAL_LIST_TYPE(item_type, read_func, write_func)                                    \
  SIM_TYPE(SIM_KIND_LIST, "a list", SimAnyList, read_func, write_func), .item = (item_type)

#define SIM_LIST_TYPE(item_type) SIM_SPECIAL_LIST_TYPE(item_type, sim_read_list, sim_write_list)

#define SIM_MAP_TYPE(Entry, key_type, item_type, item_offset)                                      \
  SIM_TYPE(SIM_KIND_MAP, "a map", Entry, sim_read_map, sim_write_map),                             \
      .key = (key_type), .item = (item_type), .value_offset = (item_offset)

#define SIM_RECORD_TYPE(description, Struct)                                                       \
  SIM_TYPE(SIM_KIND_RECORD, description, Struct, sim_read_record, sim_write_record)

/* Reading a YAML tree into structs, as the tables of keys direct. */
#pragma once

#include "scenario/types/declarations.h"

/* The latest `hold` of one kind of call. */
typedef struct {
  gboolean seen;
  gboolean effect;
  guint skip;
} SimHoldSeen;

/* One scenario being read. A function that fails has set `error`. */
struct SimReader {
  SimArena *arena;   /* For what is loaded. */
  SimArena *scratch; /* For what lasts only while the file is read. */
  const SimDialect *const *dialects;
  const SimSource *source;
  SimYamlCost *cost;
  GError **error;
  const char *fixture_text; /* Stands for the file that a scenario names as its fixture; or NULL. */

  SimScenario *scenario;
  SimNameTables names;
  const char *key; /* The innermost key being read, for messages. */
  gboolean in_fixture;
  gboolean in_parallel;
  guint step;    /* The number of the step being read. */
  guint n_steps; /* So far, counting those inside `parallel`. */
  guint n_allocs;
  gsize data_bytes;
  const SimMountSpec *run_mount;       /* What entries of the current `volumes` inherit. */
  const SimVolumeSpec *claimed_volume; /* Whose claims the fixture is listing. */
  SimHoldSeen holds[SIM_N_CALLS];
  gboolean waived[SIM_N_RULES]; /* For every volume and step. */
};

/* Reads the value of `key` into its field of the struct at `base`. */
gboolean sim_read_key(SimReader *reader, const SimKey *key, const SimYaml *node, gpointer base);

/* Finds the key of `type` that the scalar `name` names, and checks that the system has it. */
gboolean sim_find_key(SimReader *reader, const SimType *type, const SimYaml *name, SimKey *out);

/* Fails unless the system has the word "PLACE.NAME", which the scalar `node` relies on. */
gboolean sim_check_word(SimReader *reader, const SimYaml *node, const char *place,
                        const char *name);

/* Fails unless `node` is a scalar with something in it. */
gboolean sim_need_scalar(SimReader *reader, const SimType *type, const SimYaml *node);

/* Fails if `at`, a place in the scalar `node` or NULL, is a look-alike character. Quotes around the
 * value say that it is meant. */
gboolean sim_forbid_lookalike(SimReader *reader, const SimYaml *node, const char *at);

/* These report an error at `node`, and return FALSE. `hint` may be NULL. */
gboolean sim_refuse(SimReader *reader, const SimYaml *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
gboolean sim_refuse_with_hint(SimReader *reader, const SimYaml *node, const char *hint,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);
gboolean sim_refuse_kind(SimReader *reader, const SimYaml *node, const char *expected);

/* The same with the message of `cause`, which it frees. */
gboolean sim_refuse_error(SimReader *reader, const SimYaml *node, GError *cause);

/* The same for `text`, which is none of `known`. `what` is such as "a rule". */
gboolean sim_refuse_unknown(SimReader *reader, const SimYaml *node, const char *what,
                            const char *text, GPtrArray *known);

/* Fails if `map` has `key`, which has no effect `because`, as in "without \"refused\"". */
gboolean sim_forbid(SimReader *reader, const SimYaml *map, const char *key, const char *because);

/* Fails if `map` has both keys. */
gboolean sim_forbid_both(SimReader *reader, const SimYaml *map, const char *a, const char *b);

/* Fails unless `map` has exactly one of the two keys. */
gboolean sim_need_either(SimReader *reader, const SimYaml *map, const char *a, const char *b);

/* A hint with the name in `known` that is nearest to `text`, or else with all of them. NULL if
 * there are none. */
const char *sim_hint_near(SimReader *reader, const char *text, GPtrArray *known);

/* A hint that is `lead` and then the names. */
const char *sim_hint_list(SimReader *reader, const char *lead, GPtrArray *names);

/* The names that a scenario declares, while it is being read.
 *
 * A step may name a job or volume that a later step brings in, so those are declared first from a
 * glance at the steps. Their names are checked, and the rest filled in, when their step is read. */
#pragma once

#include "scenario/fixture.h"
#include "scenario/types/type.h"

typedef struct {
  SimVolumeSpec spec;
  const SimVolumeSpec *latest; /* As last submitted; NULL until it is described. */
  gboolean mounted;            /* By a `run` so far. */
} SimDeclaredVolume;

typedef struct {
  SimJobSpec spec;
  guint places;             /* The largest `count` that it is ever given. */
  const SimRunSpec *latest; /* NULL until it is run. */
  SimRunSpec *claimant;     /* What its claims in the fixture share, or NULL. */
  SimFixtureAlloc alloc;    /* What they say of its allocation. */
} SimDeclaredJob;

/* Finds volumes by "NAMESPACE/ID", or by a bare ID where that is clear. */
typedef struct {
  GHashTable *by_ref;
  GHashTable *by_id; /* An ID that several namespaces have maps to NULL. */
} SimVolumeIndex;

typedef struct {
  GPtrArray *nodes, *volumes, *jobs;
  GHashTable *node_names, *job_names;
  SimVolumeIndex volume_names;
  SimVolumeIndex per_alloc_names; /* The first "ID[N]" for each ID. */
  GHashTable *default_external_ids;
  GHashTable *groups;
  GHashTable *path_names; /* Volume IDs and namespaces, which paths may spell out. */
  GHashTable *mounts;     /* What each job has mounted so far; see mounts.c. */
} SimNameTables;

void sim_name_tables_init(SimNameTables *names);
void sim_name_tables_clear(SimNameTables *names);

/* Copies the lists of nodes, volumes and jobs into `out`. */
void sim_name_tables_export(const SimNameTables *names, SimArena *arena, SimDeclarations *out);

/* Each returns the declaration with that name, which is new if there was none. */
SimDeclaredVolume *sim_declare_volume(SimReader *reader, const char *namespace, const char *id);
SimDeclaredJob *sim_declare_job(SimReader *reader, const char *name);

static inline SimDeclaredVolume *sim_declared_volume(const SimVolumeSpec *spec) {
  return (SimDeclaredVolume *)spec;
}

static inline SimDeclaredJob *sim_declared_job(const SimJobSpec *spec) {
  return (SimDeclaredJob *)spec;
}

/* "ID" in the default namespace, else "NAMESPACE/ID". */
const char *sim_volume_ref(SimArena *arena, const char *namespace, const char *id);

/* Returns NULL if `text` names no volume, or more than one. */
const SimVolumeSpec *sim_volume_index_find(const SimVolumeIndex *index, const char *text);

/* These look up `text`, and on failure report at `node`. */
const SimVolumeSpec *sim_resolve_volume(SimReader *reader, const SimYaml *node, const char *text);
gboolean sim_resolve_job(SimReader *reader, const SimYaml *node, const char *text, SimJobRef *out);

/* Refuses a job whose name could be taken for an allocation of another. */
gboolean sim_check_job_name(SimReader *reader, const SimYaml *node, const char *name);

/* Fills in the only node if none was named, and fails if there are several. */
gboolean sim_need_node(SimReader *reader, const SimYaml *map, SimSelector *select);

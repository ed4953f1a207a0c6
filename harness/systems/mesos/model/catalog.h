/* What is known of volumes and profiles outside any agent, and so outlives every restart. */
#pragma once

#include "systems/mesos/model/records.h"
#include "world/node.h"
#include "world/volume.h"

/* A framework's wait for the result of an operation. */
typedef struct {
  const char *uuid;
  char *failure; /* NULL for success. */
  SimCond cond;
} MesosAnswer;

/* One CSI volume ID, whether or not the volume exists now. */
typedef struct {
  const char *id;
  guint serial;        /* Older entries have lower ones. */
  SimVolume *volume;   /* The first that the scenario declares with this ID, or NULL. */
  GSList *aliases;     /* Any further SimVolume. */
  const SimNode *home; /* The storage is local: only this node's plugin lists the volume. */
  SimMap context;      /* As the plugin reports it. */
  const SimVolumeSpec *submitted; /* As the last `create` gave it, or NULL. */

  gboolean requested;  /* An operation has taken the disk out of the offers. */
  MesosAnswer *answer; /* Set while a provider owes one. */
  guint n_tasks;       /* Those that hold it. */
  gboolean exclusive;  /* They hold it as a resource, so no other can. */
  GQueue waiting;      /* The framework's places that wait for it. */
} MesosEntry;

typedef struct {
  const char *name;
  gboolean exists;
  MesosDiskType type; /* The only type of disk that it allows, or MESOS_DISK_NONE for both. */
} MesosProfile;

#define MESOS_DEFAULT_PROFILE "default"

typedef struct {
  SimWorld *world;
  GHashTable *entries_by_id;
  GPtrArray *entries_by_home; /* For each node's index, a GTree with MesosEntry as keys. */
  GPtrArray *profiles;        /* Of MesosProfile, oldest first. */
  GHashTable *profiles_by_name;
} MesosCatalog;

/* Has an entry for each declared volume, and the profiles of the initial ones. */
MesosCatalog *mesos_catalog_new(SimWorld *world);
void mesos_catalog_free(MesosCatalog *catalog);

/* Each finds one, or adds one with no home, or that does not exist. */
MesosEntry *mesos_catalog_entry(MesosCatalog *catalog, const char *id);
MesosEntry *mesos_catalog_entry_of(MesosCatalog *catalog, const SimVolumeSpec *volume);
MesosProfile *mesos_catalog_profile(MesosCatalog *catalog, const char *name);

void mesos_catalog_set_home(MesosCatalog *catalog, MesosEntry *entry, const SimNode *home);

/* Iterates over the entries whose home is `node`, oldest first. The loop's body may wait. */
#define MESOS_EACH_ENTRY_ON(entry, catalog, node)                                                  \
  for (MesosEntry *entry = mesos_catalog_next_on(catalog, node, NULL); (entry) != NULL;            \
       (entry) = mesos_catalog_next_on(catalog, node, entry))
MesosEntry *mesos_catalog_next_on(const MesosCatalog *catalog, const SimNode *node,
                                  const MesosEntry *after);

/* Notes that a disk of `type` was made with the profile. That settles the type of any profile but
 * the default one. */
void mesos_profile_use(MesosProfile *profile, MesosDiskType type);

/* Makes the plugin report another context for the volume. Nothing else can change. */
gboolean mesos_entry_update(MesosEntry *entry, const SimVolumeSpec *wanted, GError **error);

/* These set the facts that `expect` reads. NULL is a volume that is not tracked, or no resource. */
void mesos_entry_show_state(const MesosEntry *entry, const MesosVolumeRecord *record);
void mesos_entry_show_resource(const MesosEntry *entry, const MesosResource *resource);

/* Wakes the framework that waits for an operation on the entry, if one does. */
void mesos_entry_answer(MesosEntry *entry, const char *failure);

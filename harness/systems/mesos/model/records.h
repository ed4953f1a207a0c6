/* What Mesos remembers across a restart, and its text in a checkpoint. */
#pragma once

#include "base/arena.h"
#include "systems/mesos/keys.h"

/* In order of height. Between two steady states lie the transient ones: going up, then down. */
typedef enum {
  MESOS_CREATED,
  MESOS_CONTROLLER_PUBLISH,
  MESOS_CONTROLLER_UNPUBLISH,
  MESOS_NODE_READY,
  MESOS_NODE_STAGE,
  MESOS_NODE_UNSTAGE,
  MESOS_VOL_READY,
  MESOS_NODE_PUBLISH,
  MESOS_NODE_UNPUBLISH,
  MESOS_PUBLISHED,
  MESOS_N_STATES,
} MesosState;

extern const SimNames mesos_state_names;

/* One volume's standing on its node. */
typedef struct {
  MesosState state;
  SimAttachmentMode attachment_mode; /* With `profile`, its capability and parameters. */
  const char *profile;
  const char *boot_id;       /* Of the boot in which it was staged, or NULL. */
  gboolean publish_required; /* A task has used it, so it may hold data to wipe. */
  SimMap context;
  SimMap publish_context;
} MesosVolumeRecord;

/* A disk as frameworks are offered it. */
typedef struct {
  MesosDiskType type;
  const char *id; /* NULL for space in a pool. */
  const char *profile;
  guint64 size;
  SimMap context;
  gboolean persistent; /* It holds a persistent volume. */
} MesosResource;

typedef enum {
  MESOS_NO_OPERATION,
  MESOS_CREATE_DISK,
  MESOS_DESTROY_DISK,
  MESOS_DESTROY,
} MesosOperationKind;

extern const SimNames mesos_operation_names;

typedef struct {
  MesosOperationKind kind;
  const char *uuid;
  /* What CREATE_DISK is to make. */
  MesosDiskType type;
  const char *profile;
  guint64 size;
} MesosOperation;

/* A resource and the operation under way on it, which must be saved together. */
typedef struct {
  MesosResource resource;
  MesosOperation pending;
} MesosDiskRecord;

/* The volumes that the volume/csi isolator gave to one container. */
typedef struct {
  const char *boot_id;
  SimStrings volumes;
} MesosContainerRecord;

/* Formatting returns a new string. What is parsed lives in `arena`. */
char *mesos_volume_record_format(const MesosVolumeRecord *record);
gboolean mesos_volume_record_parse(const char *text, SimArena *arena, MesosVolumeRecord *out,
                                   GError **error);

char *mesos_disk_record_format(const MesosDiskRecord *record);
gboolean mesos_disk_record_parse(const char *text, SimArena *arena, MesosDiskRecord *out,
                                 GError **error);

char *mesos_container_record_format(const MesosContainerRecord *record);
gboolean mesos_container_record_parse(const char *text, SimArena *arena, MesosContainerRecord *out,
                                      GError **error);

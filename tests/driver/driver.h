/* A CSI driver for tests: a volume is a directory of its state, and it binds that with real mounts.
 * It obeys the specification unless a fault is switched on. Handlers' data is the Driver. */
#pragma once

#include "plugin/services/adapter.h"

typedef enum {
  FAULT_NONE,
  FAULT_SKIP_MOUNT,    /* Publish only makes the target. */
  FAULT_SKIP_UNMOUNT,  /* Unstage does nothing. */
  FAULT_TRUST_RECORDS, /* Publish goes by the mount table, and unpublish by its own records. */
  FAULT_IGNORE_ERRORS, /* Unpublish takes a failed unmount for success. */
  FAULT_ANY_MOUNT,     /* Publish is content with whatever is mounted on the target. */
  FAULT_IGNORE_READONLY,
  FAULT_IGNORE_FLAGS,
  FAULT_STACK_MOUNTS,  /* Stage mounts again at each call. */
  FAULT_REFUSE_REPEAT, /* Unpublish fails if nothing is mounted. */
  FAULT_RANDOM_IDS,    /* CreateVolume makes a volume at each call. */
  FAULT_DELETE_IN_USE,
  FAULT_WIPE_ON_UNSTAGE,
  FAULT_WIPE_ON_START,
  FAULT_COUNT_PUBLISHES, /* Unstage wants as many unpublishes as there were publishes. */
  FAULT_KEEP_TARGET,
  FAULT_UNMOUNT_ANY, /* Unstage and unpublish do not look at what they unmount. */
  FAULT_EXIT_ON_PUBLISH,
  FAULT_HANG_ON_PUBLISH,
} Fault;

typedef struct {
  const char *state;
  const char *node_id;
  const char *token; /* The secret that calls must have, or NULL. */
  Fault fault;
  gboolean stages;
  gboolean stages_inside; /* In a directory beneath the staging path. */
  gboolean attaches;
  gboolean single_node; /* It confirms no multi-node mode. */
  int n_published;
} Driver;

extern const GrpcMethod driver_controller_methods[];
extern const GrpcMethod driver_node_methods[];

#define DRIVER_METHOD(service, name, request, handler)                                             \
  { "/csi.v1." service "/" name, &csi__##request##__descriptor, handler }

/* Each returns `holds`, and fails the call unless it does. */
gboolean driver_check(GrpcCall *call, gboolean holds, SimCode code, const char *message);
gboolean driver_check_errno(GrpcCall *call, gboolean holds, const char *action);
gboolean driver_check_secrets(GrpcCall *call, const Driver *driver, Csi__Pair **secrets, gsize n);
gboolean driver_check_exists(GrpcCall *call, const Driver *driver, const char *id);

void driver_send_empty(GrpcCall *call);

/* store.c: a volume's directory holds "data", and small records beside it. */
char *store_path(const Driver *driver, const char *id, const char *name);
/* Returns NULL if there is no such record. */
char *store_read(const Driver *driver, const char *id, const char *name);
/* These return whether they worked. A record is replaced whole or not at all. */
gboolean store_write(const Driver *driver, const char *id, const char *name, const char *text);
gboolean store_remove(const char *path);
/* The names of the volume's records that start with `prefix`, or with a NULL `id` of all volumes.
 */
GStrv store_list(const Driver *driver, const char *id, const char *prefix);
void store_wipe_data(const Driver *driver, const char *id);

/* The Container Storage Interface as plain C values, shared by models and the gRPC adapter. */
#pragma once

#include "base/list.h"
#include "base/names.h"

typedef enum {
  SIM_CALL_NONE,
  SIM_CALL_CREATE_VOLUME,
  SIM_CALL_DELETE_VOLUME,
  SIM_CALL_CONTROLLER_PUBLISH,
  SIM_CALL_CONTROLLER_UNPUBLISH,
  SIM_CALL_CONTROLLER_EXPAND,
  SIM_CALL_VALIDATE_CAPABILITIES,
  SIM_CALL_LIST_VOLUMES,
  SIM_CALL_GET_CAPACITY,
  SIM_CALL_NODE_STAGE,
  SIM_CALL_NODE_UNSTAGE,
  SIM_CALL_NODE_PUBLISH,
  SIM_CALL_NODE_UNPUBLISH,
  SIM_CALL_NODE_EXPAND,
  SIM_CALL_NODE_GET_STATS,
  SIM_CALL_PROBE,
  SIM_N_CALLS,
} SimCall;

/* gRPC status codes, with their wire values. */
typedef enum {
  SIM_CODE_OK,
  SIM_CODE_CANCELLED,
  SIM_CODE_UNKNOWN,
  SIM_CODE_INVALID_ARGUMENT,
  SIM_CODE_DEADLINE_EXCEEDED,
  SIM_CODE_NOT_FOUND,
  SIM_CODE_ALREADY_EXISTS,
  SIM_CODE_PERMISSION_DENIED,
  SIM_CODE_RESOURCE_EXHAUSTED,
  SIM_CODE_FAILED_PRECONDITION,
  SIM_CODE_ABORTED,
  SIM_CODE_OUT_OF_RANGE,
  SIM_CODE_UNIMPLEMENTED,
  SIM_CODE_INTERNAL,
  SIM_CODE_UNAVAILABLE,
  SIM_CODE_DATA_LOSS,
  SIM_CODE_UNAUTHENTICATED,
} SimCode;

/* With their wire values. */
typedef enum {
  SIM_ACCESS_NONE,
  SIM_ACCESS_SINGLE_NODE_WRITER,
  SIM_ACCESS_SINGLE_NODE_READER_ONLY,
  SIM_ACCESS_MULTI_NODE_READER_ONLY,
  SIM_ACCESS_MULTI_NODE_SINGLE_WRITER,
  SIM_ACCESS_MULTI_NODE_MULTI_WRITER,
  SIM_N_ACCESS_MODES,
} SimAccessMode;

typedef enum {
  SIM_ATTACH_NONE,
  SIM_ATTACH_FILE_SYSTEM,
  SIM_ATTACH_BLOCK_DEVICE,
} SimAttachmentMode;

extern const SimNames sim_call_names;            /* "NodeStageVolume" */
extern const SimNames sim_code_names;            /* "NOT_FOUND" */
extern const SimNames sim_access_mode_names;     /* "single-node-writer" */
extern const SimNames sim_attachment_mode_names; /* "file-system" */

/* All zero where a request has none. */
typedef struct {
  SimAccessMode access_mode;
  SimAttachmentMode attachment_mode;
  const char *fs_type;
  SimStrings mount_flags;
} SimCapability;

/* The arguments of any call. Fields that a call lacks are zero. Paths are absolute, as the plugin
 * sees them. */
typedef struct {
  SimCall call;
  gboolean readonly;
  const char *volume_id;
  const char *node_id;
  const char *name;
  const char *staging_path;
  const char *target_path; /* Also the volume_path of NodeExpandVolume and NodeGetVolumeStats. */
  SimCapability capability;
  guint64 required_bytes;
  guint64 limit_bytes;
  SimMap volume_context;
  SimMap publish_context;
  SimMap secrets;
  SimMap parameters;
} SimRequest;

/* The answer to any call. Its strings live as long as the run. */
typedef struct {
  SimCode code;
  const char *message; /* Never NULL when `code` is not OK. */
  const char *volume_id;
  guint64 capacity;
  SimMap context; /* Volume context from CreateVolume; publish context from ControllerPublish. */
  gboolean confirmed;
  gboolean node_expansion_required;
  gboolean is_duplicate; /* CreateVolume has made a second volume under one name. */
} SimResponse;

/* Whether the call belongs to the Node service. */
static inline gboolean sim_call_is_node(SimCall call) {
  return call >= SIM_CALL_NODE_STAGE && call <= SIM_CALL_NODE_GET_STATS;
}

static inline gboolean sim_access_is_single_node(SimAccessMode mode) {
  return mode == SIM_ACCESS_SINGLE_NODE_WRITER || mode == SIM_ACCESS_SINGLE_NODE_READER_ONLY;
}

static inline gboolean sim_access_is_reader_only(SimAccessMode mode) {
  return mode == SIM_ACCESS_SINGLE_NODE_READER_ONLY || mode == SIM_ACCESS_MULTI_NODE_READER_ONLY;
}

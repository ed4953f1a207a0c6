#include "csi/request.h"

#include <string.h>

enum {
  MAX_STRING_BYTES = 128,
  MAX_MAP_BYTES = 4096,
};

typedef enum {
  NAME = 1 << 0,
  VOLUME_ID = 1 << 1,
  NODE_ID = 1 << 2,
  STAGING_PATH = 1 << 3,
  TARGET_PATH = 1 << 4,
  CAPABILITY = 1 << 5,
  CAPACITY = 1 << 6,
} Field;

static const guint required[SIM_N_CALLS] = {
    [SIM_CALL_CREATE_VOLUME] = NAME | CAPABILITY,
    [SIM_CALL_DELETE_VOLUME] = VOLUME_ID,
    [SIM_CALL_CONTROLLER_PUBLISH] = VOLUME_ID | NODE_ID | CAPABILITY,
    [SIM_CALL_CONTROLLER_UNPUBLISH] = VOLUME_ID,
    [SIM_CALL_CONTROLLER_EXPAND] = VOLUME_ID | CAPACITY,
    [SIM_CALL_VALIDATE_CAPABILITIES] = VOLUME_ID | CAPABILITY,
    [SIM_CALL_NODE_STAGE] = VOLUME_ID | STAGING_PATH | CAPABILITY,
    [SIM_CALL_NODE_UNSTAGE] = VOLUME_ID | STAGING_PATH,
    [SIM_CALL_NODE_PUBLISH] = VOLUME_ID | TARGET_PATH | CAPABILITY,
    [SIM_CALL_NODE_UNPUBLISH] = VOLUME_ID | TARGET_PATH,
    [SIM_CALL_NODE_EXPAND] = VOLUME_ID | TARGET_PATH,
    [SIM_CALL_NODE_GET_STATS] = VOLUME_ID | TARGET_PATH,
};

const char *sim_request_missing_field(const SimRequest *request) {
  const SimCapability *capability = &request->capability;
  const struct {
    Field field;
    gboolean present;
    const char *name;
  } fields[] = {
      {NAME, request->name != NULL, "a name"},
      {VOLUME_ID, request->volume_id != NULL, "a volume ID"},
      {NODE_ID, request->node_id != NULL, "a node ID"},
      {STAGING_PATH, request->staging_path != NULL, "a staging path"},
      {TARGET_PATH, request->target_path != NULL, "a target path"},
      {CAPABILITY,
       capability->access_mode != SIM_ACCESS_NONE && capability->attachment_mode != SIM_ATTACH_NONE,
       "a volume capability"},
      {CAPACITY, request->required_bytes != 0 || request->limit_bytes != 0, "a capacity range"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    if ((required[request->call] & fields[i].field) != 0 && !fields[i].present)
      return fields[i].name;
  return NULL;
}

static gboolean is_too_large(SimMap map) {
  gsize bytes = 0;
  SIM_EACH (pair, map)
    bytes += strlen(pair->key) + strlen(pair->value);
  return bytes > MAX_MAP_BYTES;
}

static gboolean has_bad_key(SimMap secrets) {
  SIM_EACH (pair, secrets)
    if (pair->key[strspn(pair->key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.")] != '\0')
      return TRUE;
  return FALSE;
}

static gboolean has_banned_character(const char *name) {
  for (; *name != '\0'; name = g_utf8_find_next_char(name, NULL))
    if (g_unichar_iscntrl(g_utf8_get_char_validated(name, -1)) && strchr("\t\n\r", *name) == NULL)
      return TRUE;
  return FALSE;
}

const char *sim_request_broken_limit(const SimRequest *request) {
  gsize flag_bytes = 0;
  SIM_EACH (flag, request->capability.mount_flags)
    flag_bytes += strlen(*flag);

  if (request->name != NULL && strlen(request->name) > MAX_STRING_BYTES)
    return "a name of over 128 bytes";
  if (request->name != NULL && has_banned_character(request->name))
    return "a control character in its name";
  if (flag_bytes > MAX_MAP_BYTES)
    return "over 4 KiB of mount flags";
  if (is_too_large(request->volume_context) || is_too_large(request->parameters) ||
      is_too_large(request->secrets))
    return "a context, parameters or secrets of over 4 KiB";
  if (has_bad_key(request->secrets))
    return "a secret whose key is not made of letters, digits and -_.";
  return NULL;
}

gboolean sim_call_is_setup(SimCall call) {
  return call == SIM_CALL_CREATE_VOLUME || call == SIM_CALL_CONTROLLER_PUBLISH ||
         call == SIM_CALL_NODE_STAGE || call == SIM_CALL_NODE_PUBLISH;
}

gboolean sim_call_is_teardown(SimCall call) {
  return call == SIM_CALL_DELETE_VOLUME || call == SIM_CALL_CONTROLLER_UNPUBLISH ||
         call == SIM_CALL_NODE_UNSTAGE || call == SIM_CALL_NODE_UNPUBLISH;
}

gboolean sim_code_forbids_retry(SimCall call, SimCode code) {
  return code == SIM_CODE_UNIMPLEMENTED || code == SIM_CODE_INVALID_ARGUMENT ||
         code == SIM_CODE_ALREADY_EXISTS || code == SIM_CODE_OUT_OF_RANGE ||
         code == SIM_CODE_UNAUTHENTICATED ||
         (code == SIM_CODE_FAILED_PRECONDITION && call == SIM_CALL_NODE_EXPAND);
}

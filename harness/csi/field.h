/* A request's fields by their CSI names, for `expect: {call: ..., request: ...}`.
 *
 * A key is a dotted path, such as "volume_capability.mount.mount_flags" or "secrets.token". A value
 * is text: a list is joined with commas, and an empty list or map is "". */
#pragma once

#include "csi/csi.h"

/* The keys that exist, NULL-terminated. A map's key may be followed by ".NAME". */
const char *const *sim_field_names(void);

/* Checks that `key` exists and that `value` suits it. Returns the value as a new string in the form
 * that sim_request_field() gives, or NULL with SIM_ERROR_INVALID. */
char *sim_field_normalise(const char *key, const char *value, GError **error);

/* Returns a new string with the value of `key`, which must exist. An absent value is "". */
char *sim_request_field(const SimRequest *request, const char *key);

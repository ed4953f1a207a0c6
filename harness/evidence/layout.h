/* Where a system stages and publishes volumes, and what its paths say of them. */
#pragma once

#include <json-glib/json-glib.h>

#include "csi/csi.h"
#include "evidence/cluster_records.h"

typedef enum {
  SIM_ROLE_STAGE,
  SIM_ROLE_TARGET,
} SimMountRole;

/* How a plugin's root ends in the mount table of one of stagesim's own runs. */
#define SIM_RUN_ROOT "/nodes/[^/]+"

/* One kind of path. Both members are regular expressions, and `path` may have these groups:
 *
 *   volume, namespace  The volume's name in the system.
 *   digest             What stands for the volume in a path that lacks its name.
 *   user               The allocation or pod that a target is for.
 *   mode               What a target has in common with its stage, besides the volume.
 *   access             The name of an access mode.
 *   read_only, block   They match if the mount is so. */
typedef struct {
  SimMountRole role;
  const char *root; /* How the plugin's root ends; "" for any way. */
  const char *path; /* What follows the root and a slash. */

  /* For a stage that volumes of different namespaces share if they have one ID: the last public
   * release that makes it. */
  const char *legacy_release;
} SimPathPattern;

/* What one path says. Whatever it does not say is zero. */
typedef struct {
  const SimPathPattern *pattern;
  const char *root;  /* The plugin's root. */
  const char *path;  /* The stage or target, relative to that. */
  const char *inner; /* The rest, such as "/disk", for a mount further in; else "". */
  const char *volume, *namespace, *digest, *user, *mode;
  SimAccessMode access;
  gboolean read_only;
  gboolean block;
} SimMountPlace;

/* Text that users may take for evidence, and how they get what can be read instead. */
typedef struct {
  const char *line; /* A regular expression for a line that gives it away. */
  const char *advice;
} SimUnreadForm;

typedef struct SimLayout {
  SIM_LIST(const SimPathPattern) patterns; /* The first that matches counts. */
  gboolean root_per_plugin;                /* Rather than one root for all plugins. */

  const char *user_noun;      /* "allocation" */
  const char *users_command;  /* The command that lists those, or NULL. */
  const char *volume_command; /* The one that describes a volume, or NULL. */

  /* Adds what one object that the system's command line printed says. Returns FALSE if it is not
   * the system's. May be NULL. */
  gboolean (*read_json)(SimClusterRecords *records, JsonObject *object);
  SIM_LIST(const SimUnreadForm) unread_forms;

  /* Returns the new path, relative to the root, at which the model mounts a filesystem: the target
   * of `place->user`, or without one the stage. NULL unless the model loads a fixture's claims. */
  char *(*model_path)(const SimMountPlace *place);
} SimLayout;

typedef struct SimPathMatcher SimPathMatcher;

SimPathMatcher *sim_path_matcher_new(const SimLayout *layout);
void sim_path_matcher_free(SimPathMatcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimPathMatcher, sim_path_matcher_free)

/* Whether `path`, which is UTF-8, is at or inside a stage or target. The strings of `out` are
 * interned in `arena`. */
gboolean sim_path_matcher_match(const SimPathMatcher *matcher, SimArena *arena, const char *path,
                                SimMountPlace *out);

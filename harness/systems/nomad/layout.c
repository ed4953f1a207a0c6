#include "systems/nomad/layout.h"

#include "systems/nomad/cli_json.h"

/* A job chooses where its plugin sees the root, so any will do. On the host the plugin's ID comes
 * last, and that too can be "staging". */
#define ROOT "(?<!/csi/node)(?<!/csi/monolith)"
#define VOLUME "(?<volume>[^/]+)/"
#define MODE                                                                                       \
  "(?<mode>(?:(?<read_only>ro)|rw)-(?:file-system|(?<block>block-device))?-(?<access>[a-z-]*))"

static const SimPathPattern patterns[] = {
    {SIM_ROLE_TARGET, ROOT, "per-alloc/(?<user>[^/]+)/" VOLUME MODE},
    {SIM_ROLE_STAGE, ROOT, "staging/(?<namespace>[^/]+)/" VOLUME MODE},
    {SIM_ROLE_STAGE, ROOT, "staging/" VOLUME MODE, .legacy_release = "1.7.7"},
};

static const SimUnreadForm unread_forms[] = {
    {"^job\\s+\"?[^\\s\"]+\"?\\s*\\{",
     "this is a job in HCL; `nomad job run -output FILE` prints it as JSON, and submits nothing"},
    {"^(?:plugin_id|external_id)\\s*=",
     "this is a volume in HCL; `nomad volume status -json ID` prints the registered one as JSON"},
    {"^(?:(?:Plugin|Eval|External) ID|Submit Date)\\s+=|^ID\\s+(?:Name|Node ID)\\s",
     "this is what Nomad prints for people; run the same command with -json"},
};

static char *model_path(const SimMountPlace *place) {
  g_autofree char *mode = g_strdup_printf("%s-file-system-%s", place->read_only ? "ro" : "rw",
                                          sim_name_of(&sim_access_mode_names, place->access));
  if (place->user != NULL)
    return g_strjoin("/", "per-alloc", place->user, place->volume, mode, NULL);
  if (place->namespace != NULL)
    return g_strjoin("/", "staging", place->namespace, place->volume, mode, NULL);
  return g_strjoin("/", "staging", place->volume, mode, NULL);
}

const SimLayout nomad_layout = {
    .patterns = {patterns, G_N_ELEMENTS(patterns)},
    .root_per_plugin = TRUE,
    .user_noun = "allocation",
    .users_command = "nomad alloc status -json -namespace '*'",
    .volume_command = "nomad volume status -json -namespace NAMESPACE ID",
    .read_json = nomad_cli_json_read,
    .unread_forms = {unread_forms, G_N_ELEMENTS(unread_forms)},
    .model_path = model_path,
};

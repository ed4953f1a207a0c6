/* What a fixture holds. */
#include "scenario/language/keys.h"

#define NODE(field) offsetof(SimFixtureNode, field)
#define CLAIM(field) offsetof(ClaimForm, field)

static const SimType paths = {SIM_LIST_TYPE(&sim_type_path), .unique = TRUE};
static const SimType volume_refs = {SIM_LIST_TYPE(&sim_type_volume), .unique = TRUE};
static const SimType binds = {
    SIM_MAP_TYPE(SimPair, &sim_type_path, &sim_type_path, offsetof(SimPair, value)),
    .unique = TRUE,
};

static const SimKey node_keys[] = {
    {"dirs", &paths, NODE(dirs), "Directories below the plugin's root."},
    {"files", &sim_type_node_files, NODE(files), "Files below it: paths and text."},
    {"mounts", &sim_type_mount_entries, NODE(mounts), "Mounts: each path, and its volume."},
    {"binds", &binds, NODE(binds), "Targets: each path, and the path that is bound on it."},
    {"attached", &volume_refs, NODE(attached), "The volumes that are attached to the node."},
    {"drained", &sim_type_boolean, NODE(drained), "The node is drained.", "false",
     .per_system = TRUE},
    {"plugin_healthy", &sim_type_boolean, NODE(plugin_healthy), "Its plugin is healthy.", "true",
     .per_system = TRUE},
    {0},
};

static gboolean check_node(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimFixtureNode *node = value;
  g_autoptr(GHashTable) files = sim_file_paths(node->files);
  const SimYaml *dirs = sim_yaml_get(map, "dirs");
  const SimYaml *mounts = sim_yaml_get(map, "mounts");
  for (guint i = 0; i < node->dirs.len; i++)
    if (!sim_check_directory(reader, sim_yaml_item(dirs, i), files, node->dirs.items[i]))
      return FALSE;
  for (guint i = 0; i < node->mounts.len; i++)
    if (!sim_check_directory(reader, sim_yaml_key(mounts, i), files, node->mounts.items[i].path))
      return FALSE;
  const SimYaml *bound = sim_yaml_get(map, "binds");
  for (guint i = 0; i < node->binds.len; i++)
    if (!sim_check_directory(reader, sim_yaml_key(bound, i), files, node->binds.items[i].key) ||
        !sim_check_directory(reader, sim_yaml_value(bound, i), files, node->binds.items[i].value))
      return FALSE;
  return node->attached.len == 0 || reader->scenario->declarations.plugin.attach ||
         sim_forbid(reader, map, "attached", "with a plugin that does not attach");
}

static const SimType node_state = {
    SIM_RECORD_TYPE("a node of a fixture", SimFixtureNode),
    .keys = node_keys,
    .place = "fixture",
    .check = check_node,
};

typedef struct {
  SimFixtureClaim claim;
  const char *job;
  SimSelector select;
  SimMountSpec mount;
} ClaimForm;

static const SimNames mode_names = SIM_NAMES([FALSE] = "write", [TRUE] = "read");
static const SimNames alloc_names = SIM_NAMES("gone", "running", "stopped");
static const SimType mode = {SIM_WORD_TYPE("a mode of a claim", &mode_names)};
static const SimType alloc = {SIM_WORD_TYPE("a state of an allocation", &alloc_names)};
static const SimType claim_state = {SIM_WORD_TYPE("a state of a claim", &sim_claim_state_names)};

static const SimKey claim_keys[] = {
    {"job", &sim_type_name, CLAIM(job), "The job that made the claim.", .required = TRUE},
    {"node", &sim_type_node, CLAIM(select.node), "Its node, unless there is only one."},
    {"mode", &mode, CLAIM(mount.read_only), "Whether it claims to read or to write.", "write"},
    {"access_mode", &sim_type_access_mode, CLAIM(mount.access_mode), "The claim's access mode.",
     "single-node-writer"},
    {"state", &claim_state, CLAIM(claim.state), "The claim's state.", "taken"},
    {"alloc", &alloc, CLAIM(claim.alloc), "What became of its allocation.", "gone"},
    {0},
};

/* A job's claims are those of one allocation, on different volumes. */
static gboolean check_further_claim(SimReader *reader, const SimYaml *map, const ClaimForm *form,
                                    const SimDeclaredJob *job) {
  const SimYaml *name = sim_yaml_get(map, "job");
  const char *hint = "give each allocation its own job";
  SIM_EACH (mount, job->claimant->mounts)
    if (mount->volume == reader->claimed_volume)
      return sim_refuse_with_hint(reader, name, hint,
                                  "job \"%s\" already has a claim on this volume", form->job);
  if (job->claimant->node != form->select.node || job->alloc != form->claim.alloc)
    return sim_refuse_with_hint(reader, name, hint,
                                "job \"%s\" already has a claim with another \"node\" or \"alloc\"",
                                form->job);
  return job->claimant->mounts.len < SIM_MAX_MOUNTS ||
         sim_refuse(reader, name, "job \"%s\" has more claims than the limit of %d mounts",
                    form->job, SIM_MAX_MOUNTS);
}

static void add_mount(SimArena *arena, SimRunSpec *run, SimMountSpec mount) {
  SimMountSpec *mounts = sim_arena_array(arena, SimMountSpec, run->mounts.len + 1);
  for (guint i = 0; i < run->mounts.len; i++)
    mounts[i] = run->mounts.items[i];
  mounts[run->mounts.len++] = mount;
  run->mounts.items = mounts;
  run->mounts.given = TRUE;
}

static gboolean check_claim(SimReader *reader, const SimYaml *map, gpointer value) {
  ClaimForm *form = value;
  SimDeclaredJob *job = sim_declare_job(reader, form->job);
  if (!sim_need_node(reader, map, &form->select) ||
      (job->claimant != NULL && !check_further_claim(reader, map, form, job)))
    return FALSE;
  if (job->claimant == NULL) {
    SimRunSpec run = {.node = form->select.node, .count = 1};
    job->claimant = sim_arena_copy(reader->arena, &run, sizeof run);
    job->alloc = form->claim.alloc;
  }

  form->mount.volume = reader->claimed_volume;
  form->mount.source = form->mount.volume->id;
  form->mount.attachment_mode = SIM_ATTACH_FILE_SYSTEM;
  form->claim.run = job->claimant;
  form->claim.mount = job->claimant->mounts.len;
  add_mount(reader->arena, job->claimant, form->mount);
  return sim_record_run(reader, map, job->claimant) != NULL;
}

static gboolean read_claim(SimReader *reader, const SimType *type, const SimYaml *node,
                           gpointer out) {
  ClaimForm form = {0};
  gboolean ok = sim_read_record(reader, type, node, &form);
  *(SimFixtureClaim *)out = form.claim;
  return ok;
}

static const SimType claim = {
    SIM_TYPE(SIM_KIND_RECORD, "a claim", SimFixtureClaim, read_claim, NULL),
    .keys = claim_keys,
    .check = check_claim,
};
static const SimType claims = {SIM_LIST_TYPE(&claim)};

static gboolean prepare_volume(SimReader *reader, G_GNUC_UNUSED const SimYaml *map,
                               gpointer value) {
  reader->claimed_volume = ((SimFixtureVolume *)value)->volume;
  return TRUE;
}

static const SimType volume_state = {
    SIM_RECORD_TYPE("a volume of a fixture", SimFixtureVolume),
    .keys = SIM_KEYS({"access_mode", &sim_type_access_mode, offsetof(SimFixtureVolume, access_mode),
                      "The access mode that the volume is now in.", .per_system = TRUE},
                     {"claims", &claims, offsetof(SimFixtureVolume, claims), "The claims on it.",
                      .per_system = TRUE}),
    .place = "fixture",
    .prepare = prepare_volume,
};

static const SimType nodes = {SIM_MAP_TYPE(SimFixtureNode, &sim_type_node, &node_state, 0)};
static const SimType volumes = {SIM_MAP_TYPE(SimFixtureVolume, &sim_type_volume, &volume_state, 0),
                                .unique = TRUE};

/* Paths on nodes, and claims themselves, may name the job of any claim. */
static gboolean declare_claimants(SimReader *reader, const SimYaml *map,
                                  G_GNUC_UNUSED gpointer value) {
  const SimYaml *all = sim_yaml_get(map, "volumes");
  for (guint i = 0; all != NULL && all->kind == SIM_YAML_MAP && i < all->len; i++) {
    const SimYaml *list = sim_yaml_get(sim_yaml_value(all, i), "claims");
    for (guint j = 0; j < sim_yaml_count(list); j++) {
      const char *job = sim_yaml_get_text(sim_yaml_item(list, j), "job");
      if (job != NULL)
        sim_declare_job(reader, job);
    }
  }
  return TRUE;
}

const SimType sim_type_fixture = {
    SIM_RECORD_TYPE("a fixture", SimFixture),
    .keys = SIM_KEYS({"volumes", &volumes, offsetof(SimFixture, volumes),
                      "What the server knows of each volume."},
                     {"nodes", &nodes, offsetof(SimFixture, nodes), "The state of each node."}),
    .prepare = declare_claimants,
};

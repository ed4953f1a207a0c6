#include "scenario/types/declarations.h"

#include "scenario/types/values.h"

static GHashTable *new_table(void) {
  return g_hash_table_new(g_str_hash, g_str_equal);
}

void sim_name_tables_init(SimNameTables *names) {
  *names = (SimNameTables){
      .nodes = g_ptr_array_new(),
      .volumes = g_ptr_array_new(),
      .jobs = g_ptr_array_new(),
      .node_names = new_table(),
      .job_names = new_table(),
      .volume_names = {new_table(), new_table()},
      .per_alloc_names = {new_table(), new_table()},
      .default_external_ids = new_table(),
      .groups = new_table(),
      .path_names = new_table(),
      .mounts = new_table(),
  };
}

void sim_name_tables_clear(SimNameTables *names) {
  g_ptr_array_unref(names->nodes);
  g_ptr_array_unref(names->volumes);
  g_ptr_array_unref(names->jobs);
  g_hash_table_unref(names->node_names);
  g_hash_table_unref(names->job_names);
  g_hash_table_unref(names->volume_names.by_ref);
  g_hash_table_unref(names->volume_names.by_id);
  g_hash_table_unref(names->per_alloc_names.by_ref);
  g_hash_table_unref(names->per_alloc_names.by_id);
  g_hash_table_unref(names->default_external_ids);
  g_hash_table_unref(names->groups);
  g_hash_table_unref(names->path_names);
  g_hash_table_unref(names->mounts);
}

static gpointer copy_pointers(SimArena *arena, const GPtrArray *array, guint *out_len) {
  *out_len = array->len;
  return sim_arena_copy(arena, array->pdata, array->len * sizeof(gpointer));
}

void sim_name_tables_export(const SimNameTables *names, SimArena *arena, SimDeclarations *out) {
  out->nodes.items = copy_pointers(arena, names->nodes, &out->nodes.len);
  out->volumes.items = copy_pointers(arena, names->volumes, &out->volumes.len);
  out->jobs.items = copy_pointers(arena, names->jobs, &out->jobs.len);
  for (guint i = 0; i < names->jobs->len; i++) {
    SimJobSpec *job = names->jobs->pdata[i];
    job->namespace = job->namespace != NULL ? job->namespace : "default";
  }
}

/* Volumes */

const char *sim_volume_ref(SimArena *arena, const char *namespace, const char *id) {
  return g_str_equal(namespace, "default") ? id : sim_arena_printf(arena, "%s/%s", namespace, id);
}

static void index_volume(SimVolumeIndex *index, const char *ref, const char *id,
                         SimVolumeSpec *spec) {
  if (g_hash_table_contains(index->by_ref, ref))
    return;
  g_hash_table_insert(index->by_ref, (gpointer)ref, spec);
  g_hash_table_insert(index->by_id, (gpointer)id,
                      g_hash_table_contains(index->by_id, id) ? NULL : spec);
}

const SimVolumeSpec *sim_volume_index_find(const SimVolumeIndex *index, const char *text) {
  static const char prefix[] = "default/";
  if (g_str_has_prefix(text, prefix) && strchr(text + strlen(prefix), '/') == NULL)
    return g_hash_table_lookup(index->by_ref, text + strlen(prefix));
  const SimVolumeSpec *spec = g_hash_table_lookup(index->by_ref, text);
  return spec != NULL ? spec : g_hash_table_lookup(index->by_id, text);
}

/* If `text` ends in `opening`, digits and `closing`, cuts them off and stores the number. */
static gboolean cut_number(char *text, char opening, const char *closing, guint64 *out) {
  char *start = strrchr(text, opening);
  gsize digits = start != NULL ? strspn(start + 1, "0123456789") : 0;
  if (digits == 0 || !g_str_equal(start + 1 + digits, closing))
    return FALSE;
  *out = g_ascii_strtoull(start + 1, NULL, 10);
  *start = '\0';
  return TRUE;
}

SimDeclaredVolume *sim_declare_volume(SimReader *reader, const char *namespace, const char *id) {
  SimNameTables *names = &reader->names;
  const char *ref = sim_volume_ref(reader->scratch, namespace, id);
  SimDeclaredVolume *volume = g_hash_table_lookup(names->volume_names.by_ref, ref);
  if (volume != NULL)
    return volume;

  volume = sim_arena_array(reader->arena, SimDeclaredVolume, 1);
  SimVolumeSpec *spec = &volume->spec;
  spec->index = names->volumes->len;
  spec->ref = sim_arena_intern(reader->arena, ref);
  spec->id = sim_arena_intern(reader->arena, id);
  spec->namespace = sim_arena_intern(reader->arena, namespace);
  g_ptr_array_add(names->volumes, spec);
  index_volume(&names->volume_names, spec->ref, spec->id, spec);
  g_hash_table_add(names->path_names, (gpointer)spec->id);
  g_hash_table_add(names->path_names, (gpointer)spec->namespace);

  char *stem = sim_arena_copy(reader->scratch, id, strlen(id) + 1);
  guint64 place = 0;
  if (cut_number(stem, '[', "]", &place))
    index_volume(&names->per_alloc_names, sim_volume_ref(reader->scratch, namespace, stem), stem,
                 spec);
  return volume;
}

const SimVolumeSpec *sim_resolve_volume(SimReader *reader, const SimYaml *node, const char *text) {
  const SimNameTables *names = &reader->names;
  const SimVolumeSpec *found = sim_volume_index_find(&names->volume_names, text);
  if (found != NULL)
    return found;

  gboolean ambiguous = g_hash_table_contains(names->volume_names.by_id, text);
  g_autoptr(GPtrArray) refs = g_ptr_array_new();
  for (guint i = 0; i < names->volumes->len; i++) {
    const SimVolumeSpec *spec = names->volumes->pdata[i];
    if (!ambiguous || g_str_equal(spec->id, text))
      g_ptr_array_add(refs, (gpointer)spec->ref);
  }
  if (ambiguous)
    sim_refuse_with_hint(reader, node, sim_hint_list(reader, "write", refs),
                         "several namespaces have a volume \"%s\"", text);
  else
    sim_refuse_with_hint(reader, node,
                         refs->len > 0 ? sim_hint_near(reader, text, refs)
                                       : "declare it under \"volumes\"",
                         "volume \"%s\" is not declared", text);
  return NULL;
}

static gboolean read_volume(SimReader *reader, const SimType *type, const SimYaml *node,
                            gpointer out) {
  const SimVolumeSpec **spec = out;
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  *spec = sim_resolve_volume(reader, node, node->text);
  if (*spec != NULL && reader->in_fixture && !(*spec)->initial)
    return sim_refuse(reader, node, "a fixture can only use volumes listed under \"volumes\"");
  return *spec != NULL;
}

static const SimYaml *write_volume(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                   gconstpointer value) {
  const SimVolumeSpec *spec = *(const SimVolumeSpec *const *)value;
  return sim_yaml_scalar(writer->arena, spec != NULL ? spec->ref : NULL);
}

const SimType sim_type_volume = {
    SIM_TYPE(SIM_KIND_TEXT, "a volume", gpointer, read_volume, write_volume)};

/* Jobs */

static const char *without_default_namespace(const char *name) {
  return g_str_has_prefix(name, "default/") ? strchr(name, '/') + 1 : name;
}

SimDeclaredJob *sim_declare_job(SimReader *reader, const char *name) {
  SimNameTables *names = &reader->names;
  name = without_default_namespace(name);
  SimDeclaredJob *job = g_hash_table_lookup(names->job_names, name);
  if (job != NULL)
    return job;
  job = sim_arena_array(reader->arena, SimDeclaredJob, 1);
  name = sim_arena_intern(reader->arena, name);
  const char *slash = strchr(name, '/');
  job->spec = (SimJobSpec){names->jobs->len, name, slash != NULL ? slash + 1 : name};
  if (slash != NULL)
    job->spec.namespace = sim_arena_printf(reader->arena, "%.*s", (int)(slash - name), name);
  job->places = 1;
  g_ptr_array_add(names->jobs, job);
  g_hash_table_insert(names->job_names, (gpointer)job->spec.name, job);
  return job;
}

/* Finds the job that is left once "@GENERATION" and ".INDEX" are cut off `name`. */
static const SimJobSpec *find_suffixed_job(const SimReader *reader, char *name, SimNumber *index,
                                           SimNumber *generation) {
  const SimJobSpec *spec = NULL;
  generation->given = cut_number(name, '@', "", &generation->value);
  if (generation->given)
    spec = g_hash_table_lookup(reader->names.job_names, name);
  index->given = spec == NULL && cut_number(name, '.', "", &index->value);
  return index->given ? g_hash_table_lookup(reader->names.job_names, name) : spec;
}

gboolean sim_check_job_name(SimReader *reader, const SimYaml *node, const char *name) {
  if (g_str_has_prefix(name, "staging:"))
    return sim_refuse(reader, node, "a job's name cannot start with \"staging:\"");
  g_autofree char *stem = g_strdup(name);
  const SimJobSpec *other = find_suffixed_job(reader, stem, &(SimNumber){0}, &(SimNumber){0});
  return other == NULL || sim_refuse_with_hint(reader, node, "give the job another name",
                                               "\"%s\" could also mean an allocation of job \"%s\"",
                                               name, other->name);
}

static gboolean refuse_job(SimReader *reader, const SimYaml *node, const char *name) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (guint i = 0; i < reader->names.jobs->len; i++)
    g_ptr_array_add(known, (gpointer)((const SimJobSpec *)reader->names.jobs->pdata[i])->name);
  return sim_refuse_with_hint(reader, node, sim_hint_near(reader, name, known),
                              "job \"%s\" is not declared: no step runs it", name);
}

gboolean sim_resolve_job(SimReader *reader, const SimYaml *node, const char *text, SimJobRef *out) {
  text = without_default_namespace(text);
  *out = (SimJobRef){.spec = g_hash_table_lookup(reader->names.job_names, text)};
  if (out->spec != NULL)
    return TRUE;

  g_autofree char *name = g_strdup(text);
  SimNumber generation = {0};
  out->spec = find_suffixed_job(reader, name, &out->index, &generation);
  if (out->spec == NULL)
    return refuse_job(reader, node, name);
  guint places = sim_declared_job(out->spec)->places;
  if (out->index.value >= places)
    return sim_refuse(reader, node, "job \"%s\" has a count of %u, so its last index is %u", name,
                      places, places - 1);
  if (generation.given && (generation.value == 0 || generation.value > G_MAXINT))
    return sim_refuse(reader, node, "the number after \"@\" counts allocations from 1");
  out->generation = (guint)generation.value;
  return TRUE;
}

static gboolean read_job(SimReader *reader, const SimType *type, const SimYaml *node,
                         gpointer out) {
  return sim_need_scalar(reader, type, node) && sim_resolve_job(reader, node, node->text, out);
}

static const SimYaml *write_job(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                gconstpointer value) {
  const SimJobRef *ref = value;
  if (ref->spec == NULL)
    return NULL;
  const char *text = ref->spec->name;
  if (ref->index.given)
    text = sim_arena_printf(writer->arena, "%s.%u", text, (guint)ref->index.value);
  if (ref->generation > 0)
    text = sim_arena_printf(writer->arena, "%s@%u", text, ref->generation);
  return sim_yaml_scalar(writer->arena, text);
}

const SimType sim_type_job = {SIM_TYPE(SIM_KIND_TEXT, "a job", SimJobRef, read_job, write_job)};

/* Nodes */

static GPtrArray *list_nodes(const SimReader *reader) {
  GPtrArray *known = g_ptr_array_new();
  for (guint i = 0; i < reader->names.nodes->len; i++)
    g_ptr_array_add(known, (gpointer)((const SimNodeSpec *)reader->names.nodes->pdata[i])->name);
  return known;
}

gboolean sim_need_node(SimReader *reader, const SimYaml *map, SimSelector *select) {
  if (select->node == NULL && reader->names.nodes->len == 1)
    select->node = reader->names.nodes->pdata[0];
  if (select->node != NULL)
    return TRUE;
  g_autoptr(GPtrArray) known = list_nodes(reader);
  return sim_refuse_with_hint(reader, map, sim_hint_list(reader, "add \"node\" with", known),
                              "this step needs \"node\", because there are several");
}

static gboolean read_node(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  const SimNodeSpec **spec = out;
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  *spec = g_hash_table_lookup(reader->names.node_names, node->text);
  if (*spec != NULL)
    return TRUE;
  g_autoptr(GPtrArray) known = list_nodes(reader);
  return sim_refuse_with_hint(reader, node, sim_hint_near(reader, node->text, known),
                              "node \"%s\" is not declared under \"nodes\"", node->text);
}

static const SimYaml *write_node(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                 gconstpointer value) {
  const SimNodeSpec *spec = *(const SimNodeSpec *const *)value;
  return sim_yaml_scalar(writer->arena, spec != NULL ? spec->name : NULL);
}

const SimType sim_type_node = {SIM_TYPE(SIM_KIND_TEXT, "a node", gpointer, read_node, write_node)};

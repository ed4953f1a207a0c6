/* Laying out a fixture's disk state, which is the same for every engine. */
#include "base/error.h"
#include "runner/runner.h"
#include "world/node.h"
#include "world/volume.h"

enum {
  DIRECTORY_MODE = 0700,
};

static int write_file(SimNode *node, const SimPair *file) {
  g_autofree char *parent = g_path_get_dirname(file->key);
  int failure =
      strchr(file->key, '/') != NULL ? sim_root_mkdir_all(node->root, parent, DIRECTORY_MODE) : 0;
  return failure != 0 ? failure : sim_root_write(node->root, file->key, file->value, TRUE);
}

static SimBacking *existing_backing(SimWorld *world, const SimVolumeSpec *spec, GError **error) {
  SimBacking *backing = sim_world_volume(world, spec)->actual;
  return backing->exists || sim_backing_create(backing, spec->capacity, error) ? backing : NULL;
}

/* A path that names a job is that job's target, which the plugin made before the run. */
static gboolean names_job(const char *path) {
  return strchr(path, '<') != NULL;
}

static gboolean is_target(const SimMountEntry *entry) {
  return names_job(entry->path);
}

/* Where a target was published from: a staging mount of its volume, by choice one whose path ends
 * the same way. NULL if there is none. */
static const char *source_of(const SimFixtureNode *fixture, const SimMountEntry *target) {
  const char *source = NULL;
  const char *ending = strrchr(target->path, '/');
  SIM_EACH (entry, fixture->mounts)
    if (!is_target(entry) && entry->volume == target->volume &&
        (source == NULL || (ending != NULL && g_str_has_suffix(entry->path, ending))))
      source = entry->path;
  return source;
}

/* The mode of the volume's claims, if the fixture says; else the one that forbids least. */
static SimAccessMode attached_as(const SimFixture *fixture, const SimVolumeSpec *volume) {
  SIM_EACH (entry, fixture->volumes)
    if (entry->volume == volume && entry->access_mode != SIM_ACCESS_NONE)
      return entry->access_mode;
  return SIM_ACCESS_MULTI_NODE_MULTI_WRITER;
}

static gboolean lay_mount(SimRunner *runner, const SimFixtureNode *fixture,
                          const SimMountEntry *entry, GError **error) {
  SimNode *node = sim_world_node(runner->world, fixture->node);
  SimBacking *backing = existing_backing(node->world, entry->volume, error);
  if (backing == NULL)
    return FALSE;

  gboolean read_only = sim_access_is_reader_only(attached_as(runner->setup.fixture, entry->volume));
  const char *source = is_target(entry) ? source_of(fixture, entry) : NULL;
  int failure = sim_root_mkdir_all(node->root, entry->path, DIRECTORY_MODE);
  if (is_target(entry))
    sim_node_own_target(node, entry->path, SIM_FILE_DIRECTORY);
  if (failure == 0 && !is_target(entry))
    failure = sim_node_stage(node, backing, entry->path, read_only);
  else if (failure == 0 && source != NULL)
    failure = sim_node_publish(node, source, entry->path, FALSE, read_only);
  else if (failure == 0)
    failure = sim_node_publish_direct(node, backing, entry->path, FALSE, read_only);
  return failure == 0 || sim_fail_errno(error, failure, "cannot mount on %s", entry->path);
}

static gboolean lay_bind(SimNode *node, const SimPair *bind, GError **error) {
  int failure = sim_root_mkdir_all(node->root, bind->value, DIRECTORY_MODE);
  if (failure == 0)
    failure = sim_root_mkdir_all(node->root, bind->key, DIRECTORY_MODE);
  sim_node_own_target(node, bind->key, SIM_FILE_DIRECTORY);
  if (failure == 0)
    failure = sim_node_publish(node, bind->value, bind->key, FALSE, FALSE);
  return failure == 0 || sim_fail_errno(error, failure, "cannot mount on %s", bind->key);
}

static gboolean lay_node(SimRunner *runner, const SimFixtureNode *fixture, GError **error) {
  SimNode *node = sim_world_node(runner->world, fixture->node);
  SIM_EACH (dir, fixture->dirs) {
    int failure = sim_root_mkdir_all(node->root, *dir, DIRECTORY_MODE);
    if (failure != 0)
      return sim_fail_errno(error, failure, "cannot make %s", *dir);
    if (names_job(*dir))
      sim_node_own_target(node, *dir, SIM_FILE_DIRECTORY);
  }
  SIM_EACH (file, fixture->files) {
    int failure = write_file(node, file);
    if (failure != 0)
      return sim_fail_errno(error, failure, "cannot write %s", file->key);
  }
  SIM_EACH (volume, fixture->attached) {
    SimBacking *backing = existing_backing(runner->world, *volume, error);
    if (backing == NULL)
      return FALSE;
    sim_backing_attach(backing, node, attached_as(runner->setup.fixture, *volume), FALSE);
  }

  SIM_EACH (entry, fixture->mounts)
    if (!is_target(entry) && !lay_mount(runner, fixture, entry, error))
      return FALSE;
  SIM_EACH (entry, fixture->mounts)
    if (is_target(entry) && !lay_mount(runner, fixture, entry, error))
      return FALSE;
  SIM_EACH (bind, fixture->binds)
    if (!lay_bind(node, bind, error))
      return FALSE;
  return TRUE;
}

gboolean sim_runner_lay_fixture(SimRunner *runner, GError **error) {
  const SimFixture *fixture = runner->setup.fixture;
  SIM_EACH (node, fixture->nodes)
    if (!lay_node(runner, node, error)) {
      g_prefix_error(error, "fixture %s, node %s: ", fixture->file, node->node->name);
      return FALSE;
    }

  SIM_EACH (volume, fixture->volumes)
    SIM_EACH (claim, volume->claims) {
      SimJob *job = sim_world_job(runner->world, claim->run->job);
      sim_job_submit(job, claim->run);
      if (claim->alloc != SIM_FIXTURE_ALLOC_RUNNING)
        sim_job_withdraw(job);
    }
  return TRUE;
}

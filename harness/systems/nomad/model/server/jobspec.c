#include "systems/nomad/model/server/jobspec.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/switches.h"

/* The errors keep the words that scenarios match on. */
static gboolean validate_mount(const SimRunSpec *run, const SimMountSpec *mount,
                               SimSwitches switches, GError **error) {
  const char *mode = sim_name_of(&sim_access_mode_names, mount->access_mode);
  if (mount->per_alloc && nomad_run_keys(run)->canary)
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "volume cannot be per_alloc when canaries are in use");
  if (mount->per_alloc && run->global)
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "volume cannot be per_alloc for system or sysbatch jobs");
  if (mount->attachment_mode == SIM_ATTACH_BLOCK_DEVICE && mount->mount_flags.len > 0)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "block devices cannot have mount options");
  if (sim_access_is_reader_only(mount->access_mode) && !mount->read_only)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "%s volumes must be read-only", mode);
  if (run->count <= 1 || mount->per_alloc || !sim_switch_is_on(switches, NOMAD_COUNT_CHECK))
    return TRUE;

  const char *sole_user = NULL;
  if (sim_access_is_single_node(mount->access_mode))
    sole_user = sim_access_is_reader_only(mount->access_mode) ? "reader" : "reader or writer";
  else if (mount->access_mode == SIM_ACCESS_MULTI_NODE_SINGLE_WRITER && !mount->read_only)
    sole_user = "writer";
  return sole_user == NULL ||
         nomad_fail(error, NOMAD_ERROR_FAILED, "volume with %s access mode allows only one %s",
                    mode, sole_user);
}

gboolean nomad_jobspec_validate(const SimRunSpec *run, SimSwitches switches, GError **error) {
  SIM_EACH (mount, run->mounts)
    if (!validate_mount(run, mount, switches, error))
      return FALSE;
  return TRUE;
}

static gboolean same_strings(SimStrings a, SimStrings b) {
  for (guint i = 0; i < a.len && a.len == b.len; i++)
    if (!g_str_equal(a.items[i], b.items[i]))
      return FALSE;
  return a.len == b.len;
}

static gboolean same_mount(const SimMountSpec *a, const SimMountSpec *b) {
  return g_strcmp0(a->source, b->source) == 0 && g_strcmp0(a->as, b->as) == 0 &&
         a->access_mode == b->access_mode && a->attachment_mode == b->attachment_mode &&
         a->read_only == b->read_only && a->per_alloc == b->per_alloc &&
         same_strings(a->mount_flags, b->mount_flags);
}

gboolean nomad_jobspec_same_tasks(const SimRunSpec *a, const SimRunSpec *b, SimSwitches switches) {
  if (a == b)
    return TRUE;
  /* A job that names no node has affinities, unless it is a system job. Nomad used to replace its
   * tasks when those changed. */
  gboolean same_affinities =
      a->global || (a->node != NULL ? b->node != NULL : b->node == NULL && a->prefer == b->prefer);
  if (!(same_affinities || sim_switch_is_on(switches, NOMAD_SOFT_AFFINITY)) ||
      a->stop_delay != b->stop_delay)
    return FALSE;
  if (!sim_switch_is_on(switches, NOMAD_VOLUME_REPLACES))
    return TRUE;
  if (a->mounts.len != b->mounts.len)
    return FALSE;
  for (guint i = 0; i < a->mounts.len; i++)
    if (!same_mount(&a->mounts.items[i], &b->mounts.items[i]))
      return FALSE;
  return TRUE;
}

gboolean nomad_jobspec_same(const SimRunSpec *a, const SimRunSpec *b, SimSwitches switches) {
  const NomadRunKeys *first = nomad_run_keys(a);
  const NomadRunKeys *second = nomad_run_keys(b);
  return nomad_jobspec_same_tasks(a, b, switches) && a->count == b->count && a->node == b->node &&
         a->prefer == b->prefer && a->reschedule == b->reschedule &&
         first->canary == second->canary && first->restarts == second->restarts &&
         first->disconnect.lost_after == second->disconnect.lost_after &&
         first->disconnect.stop_after == second->disconnect.stop_after &&
         first->disconnect.replace == second->disconnect.replace;
}

#include "systems/nomad/keys.h"

#include "base/error.h"
#include "scenario/types/values.h"
#include "systems/nomad/switches.h"

#define RUN(field) offsetof(NomadRunKeys, field)
#define VOLUME(field) offsetof(NomadVolumeKeys, field)

static gboolean check_disconnect(SimReader *reader, const SimYaml *map, gpointer value) {
  const NomadDisconnect *disconnect = value;
  return sim_forbid_both(reader, map, "lost_after", "stop_after") &&
         (disconnect->replace != SIM_NO ||
          sim_forbid(reader, map, "stop_after", "with \"replace: false\""));
}

static const SimKey disconnect_keys[] = {
    {"lost_after", &sim_type_delay, offsetof(NomadDisconnect, lost_after),
     "How long the server keeps the allocation, as unknown."},
    {"stop_after", &sim_type_delay, offsetof(NomadDisconnect, stop_after),
     "How long the client goes without a leader before it stops the allocation."},
    {"replace", &sim_type_maybe, offsetof(NomadDisconnect, replace),
     "Whether the server may place another in its stead.", "true"},
    {0},
};

static const SimType disconnect = {SIM_RECORD_TYPE("\"disconnect\"", NomadDisconnect),
                                   .keys = disconnect_keys, .place = "disconnect",
                                   .check = check_disconnect};
static const SimType restarts = {SIM_NUMBER_TYPE("a whole number", 0, SIM_MAX_COUNT)};

static const SimKey run_keys[] = {
    {"canary", &sim_type_boolean, RUN(canary),
     "An update starts the new allocation before it stops the old.", "false"},
    {"restarts", &restarts, RUN(restarts), "How often a task that fails restarts in place.", "0"},
    {"disconnect", &disconnect, RUN(disconnect),
     "What becomes of an allocation whose node is out of reach."},
    {0},
};

const SimOwnKeys nomad_own_run_keys = {run_keys, sizeof(NomadRunKeys)};

static const SimType topology = {SIM_LIST_TYPE(&sim_type_text_map)};

static const SimKey volume_keys[] = {
    {"fs_type", &sim_type_line, VOLUME(fs_type), "The filesystem to ask the plugin for."},
    {"mount_flags", &sim_type_lines, VOLUME(mount_flags),
     "Mount options, unless a job has its own."},
    {"parameters", &sim_type_text_map, VOLUME(parameters),
     "The parameters to create or validate it with."},
    {"topology", &topology, VOLUME(topology), "A node must match one of these maps to reach it."},
    {0},
};

const SimOwnKeys nomad_own_volume_keys = {volume_keys, sizeof(NomadVolumeKeys)};

/* The jobs of a fixture have none. */
const NomadRunKeys *nomad_run_keys(const SimRunSpec *run) {
  static const NomadRunKeys none;
  return run->own != NULL ? run->own : &none;
}

const NomadVolumeKeys *nomad_volume_keys(const SimVolumeSpec *volume) {
  static const NomadVolumeKeys none;
  return volume->own != NULL ? volume->own : &none;
}

gboolean nomad_check_disconnect(const SimRunSpec *run, SimSwitches switches, GError **error) {
  const NomadDisconnect *settings = &nomad_run_keys(run)->disconnect;
  const char *lacked = NULL;
  if (settings->stop_after > 0 && !sim_switch_is_on(switches, NOMAD_STOP_AFTER))
    lacked = "stop_after";
  if (settings->lost_after > 0 && !sim_switch_is_on(switches, NOMAD_LOST_AFTER))
    lacked = "lost_after";
  if (settings->replace == SIM_NO && !sim_switch_is_on(switches, NOMAD_NO_REPLACE))
    lacked = "replace: false";
  if (lacked != NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "this release has no setting for \"%s\"", lacked);
  return settings->stop_after == 0 || !run->global ||
         sim_fail(error, SIM_ERROR_REFUSED,
                  "stop_after can only be used with service or batch job types");
}

const char *nomad_job_type(const SimRunSpec *run) {
  if (run->global)
    return "system";
  return run->batch ? "batch" : "service";
}

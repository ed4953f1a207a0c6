/* The tables of keys that systems share. */
#pragma once

#include "scenario/send.h"
#include "scenario/types/values.h"

/* What the system says of a volume, before it is flattened into SimExpect.facts. */
typedef struct {
  const char *state, *availability, *capacity;
  const char *resource_type, *resource_id, *resource_profile, *resource_size;
  SimMap publish;
} SimFactForm;

/* All that the keys of any verb can fill in. A verb's check moves the parts into `step`. */
typedef struct {
  SimStep step;
  const char *job_name;
  const char *mount_name; /* `volume`, where it picks one of a job's mounts. */
  SimRunSpec run;
  SimMountSpec mount;
  SimVolumeSpec volume;
  SimExpect expect;
  SimFactForm facts;
  SimSend send;
} SimStepForm;

#define SIM_FORM(field) offsetof(SimStepForm, field)

/* The record of a verb. */
#define SIM_VERB_TYPE(verb) SIM_RECORD_TYPE("\"" verb "\"", SimStepForm), .place = verb

/* The same for a verb whose step has parts to unpack into the form before it can be written. */
#define SIM_PACKED_VERB_TYPE(description, verb, write_func)                                        \
  SIM_TYPE(SIM_KIND_RECORD, description, SimStepForm, sim_read_record, write_func), .place = (verb)

/* keys_scenario.c and keys_fixture.c */
extern const SimType sim_type_scenario;
extern const SimType sim_type_fixture;
extern const SimType sim_type_fixture_file;

/* keys_verdict.c */
extern const SimType sim_type_waivers, sim_type_known_bugs;

/* keys_refusal.c */
extern const SimKey sim_refusal_keys[];
SimCheckFunc sim_check_refusal;

/* keys_step.c */
extern const SimType sim_type_step, sim_type_steps;

/* Returns a new string with a step's YAML on one line. */
char *sim_format_step_line(const SimYaml *step);

/* Declares the jobs and volumes that the steps bring in. */
void sim_declare_steps(SimReader *reader, const SimYaml *steps);

/* keys_job.c */
extern const SimType sim_type_run, sim_type_stop, sim_type_crash, sim_type_exit, sim_type_write;

/* mounts.c */

/* Turns the `source` that `map` gave into a volume, a group or a per-allocation name. */
gboolean sim_resolve_mount(SimReader *reader, const SimYaml *map, SimMountSpec *mount);

/* The reverse: the mount as its keys would give it. */
SimMountSpec sim_unresolve_mount(SimWriter *writer, const SimRunSpec *run,
                                 const SimMountSpec *mount);

/* Completes `run`, whose mounts are resolved, and returns a copy that is now the latest of the job
 * that `map` names. */
const SimRunSpec *sim_record_run(SimReader *reader, const SimYaml *map, SimRunSpec *run);

/* Checks that the step's job has been run, and resolves `mount_name` among its mounts. */
gboolean sim_pick_mount(SimReader *reader, const SimYaml *map, SimStepForm *form);

/* Checks that the step leads to one file, or to one block device. */
gboolean sim_check_task_file(SimReader *reader, const SimYaml *map, const SimStep *step);

/* Writes a record that has `mount_name`. */
SimWriteFunc sim_write_with_mount;

/* keys_volume.c */

/* Declares the volume that `node` describes, if it has an ID. */
void sim_declare_volume_at(SimReader *reader, const SimYaml *node);

extern const SimType sim_type_volumes;
extern const SimType sim_type_register, sim_type_create, sim_type_update, sim_type_expand,
    sim_type_detach, sim_type_deregister, sim_type_delete, sim_type_destroy, sim_type_profile;

/* keys_node.c */
extern const SimType sim_type_nodes;
extern const SimType sim_type_restart, sim_type_upgrade, sim_type_power_off, sim_type_power_on,
    sim_type_reboot, sim_type_drain, sim_type_out_of_service, sim_type_eligible, sim_type_partition,
    sim_type_plugin;

/* The check of a verb that needs a node, and of one that may also be refused. */
SimCheckFunc sim_check_node, sim_check_node_request;

/* keys_send.c */
extern const SimType sim_type_send;

/* keys_fault.c */
extern const SimType sim_type_fail, sim_type_hold, sim_type_release, sim_type_break, sim_type_busy,
    sim_type_unmount, sim_type_remove_path, sim_type_lose, sim_type_heal;
extern const SimKey sim_narrowing_keys[]; /* In a SimSelector: volume, node and job. */
extern const SimType sim_type_skip, sim_type_code;

/* keys_expect.c, keys_expect_volume.c and keys_expect_call.c */
extern const SimType sim_type_expect, sim_type_expect_volume, sim_type_expect_call,
    sim_type_expect_order, sim_type_expect_metric;
extern const SimKey sim_within_keys[];

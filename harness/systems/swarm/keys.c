#include "systems/swarm/keys.h"

#include "scenario/types/values.h"

#define VOLUME(field) offsetof(SwarmVolumeKeys, field)

const SimNames swarm_scope_names = SIM_NAMES("single", "multi");
const SimNames swarm_sharing_names = SIM_NAMES("none", "readonly", "onewriter", "all");
const SimNames swarm_availability_names = SIM_NAMES("active", "pause", "drain");

static const SimType scope = {SIM_WORD_TYPE("a scope", &swarm_scope_names)};
static const SimType sharing = {SIM_WORD_TYPE("a kind of sharing", &swarm_sharing_names)};
static const SimType availability = {SIM_WORD_TYPE("an availability", &swarm_availability_names)};
static const SimType topologies = {SIM_LIST_TYPE(&sim_type_text_map)};

static const SimKey volume_keys[] = {
    {"scope", &scope, VOLUME(scope), "Whether one node or several may use it at once.", "single"},
    {"sharing", &sharing, VOLUME(sharing), "Which tasks may use it together.", "none"},
    {"availability", &availability, VOLUME(availability), "Whether tasks may use it.", "active"},
    {"topology", &topologies, VOLUME(topology), "A node must match one of these maps to reach it."},
    {0},
};

const SimOwnKeys swarm_own_volume_keys = {volume_keys, sizeof(SwarmVolumeKeys)};

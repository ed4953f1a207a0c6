#include "systems/kubernetes/dialect.h"

#include "systems/kubernetes/keys.h"

static const SimReleaseLine lines[] = {
    {"1.20.0", "1.20.15"}, {"1.21.0", "1.21.14"}, {"1.22.0", "1.22.17"}, {"1.23.0", "1.23.17"},
    {"1.24.0", "1.24.17"}, {"1.25.0", "1.25.16"}, {"1.26.0", "1.26.15"}, {"1.27.0", "1.27.16"},
    {"1.28.0", "1.28.15"}, {"1.29.0", "1.29.15"}, {"1.30.0", "1.30.14"}, {"1.31.0", "1.31.14"},
    {"1.32.0", "1.32.11"}, {"1.33.0", "1.33.7"},  {"1.34.0", "1.34.3"},
};

static const char *const words[] = {
    /* Verbs. */
    "exit", "upgrade", "drain", "eligible", "partition", "out_of_service", "failover",
    /* Keys. */
    "volume.namespace", "volume.context", "volume.secrets", "run.read_only", "run.batch",
    "run.sub_path", "stop.force", "failover.down", "run.per_alloc", "expect.claims", NULL};

/* With no model, any release can be named that has the binaries' flags. */
const SimDialect kube_dialect = {
    .name = "kubernetes",
    .title = "Kubernetes",
    .oldest = "1.20.0",
    .newest = "1.34.3",
    .releases = ">=1.20.0 <2.0.0",
    .lines = {lines, G_N_ELEMENTS(lines)},
    .words = words,
    .shares_within_node = TRUE,
    .volume_keys = &kube_own_volume_keys,
};

#include "systems/csi/dialect.h"

/* Its one version is that of the specification that it follows. */
#define SPEC_VERSION "1.12.0"

static const SimReleaseLine lines[] = {{SPEC_VERSION}};

static const char *const words[] = {
    /* Verbs. */
    "create", "delete", "send",
    /* Keys. */
    "volume.context", "volume.secrets", "volume.name", "run.access_mode", "run.read_only",
    "run.mount_flags", NULL};

const SimDialect co_dialect = {
    .name = "csi",
    .title = "CSI",
    .oldest = SPEC_VERSION,
    .newest = SPEC_VERSION,
    .releases = SPEC_VERSION,
    .lines = {lines, G_N_ELEMENTS(lines)},
    .words = words,
};

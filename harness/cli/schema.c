#include "scenario/language/schema.h"

#include <stdio.h>

#include "cli/command.h"
#include "systems/all.h"

static gboolean schema(const CliArgs *args G_GNUC_UNUSED, int *out_status G_GNUC_UNUSED,
                       GError **error G_GNUC_UNUSED) {
  g_autofree char *text = sim_schema_format(sim_all_dialects());
  fputs(text, stdout);
  return TRUE;
}

const CliCommand cli_schema_command = {
    .name = "schema",
    .summary = "Print the JSON Schema of scenario files",
    .about = "Prints a JSON Schema, with which an editor can complete and check scenarios as they "
             "are written.",
    .example = "schema > scenario.schema.json",
    .run = schema,
};

#include "scenario/language/schema.h"

#include <stdio.h>

#include "base/error.h"
#include "cli/args.h"
#include "systems/all.h"

static GStrv kinds(void) {
  return g_strsplit("scenario driver", " ", -1);
}

static gboolean schema(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  const char *kind = args->operands[0] != NULL ? args->operands[0] : "scenario";
  if (!g_str_equal(kind, "scenario") && !g_str_equal(kind, "driver"))
    return sim_fail(error, SIM_ERROR_INVALID, "\"%s\" is neither scenario nor driver", kind);
  g_autofree char *text = g_str_equal(kind, "driver") ? sim_schema_format_driver()
                                                      : sim_schema_format(sim_all_dialects());
  fputs(text, stdout);
  return TRUE;
}

const CliCommand cli_schema_command = {
    .name = "schema",
    .operands = "[scenario|driver]",
    .max_operands = 1,
    .completion.words = kinds,
    .summary = "Print the JSON Schema of scenarios, or of a driver's description",
    .about = "Prints a JSON Schema, with which an editor can complete and check such files as they "
             "are written.",
    .example = "schema > scenario.schema.json",
    .run = schema,
};

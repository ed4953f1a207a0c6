/* The scenario language as a JSON Schema, for editors. */
#pragma once

#include "scenario/dialect.h"

/* Returns a new string with the schema (draft 7). `dialects` is as for the loader. The schema knows
 * keys and types; only the loader checks names and how keys combine. */
char *sim_schema_format(const SimDialect *const *dialects);

/* The same for the file that describes a driver. */
char *sim_schema_format_driver(void);

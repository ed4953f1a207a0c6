/* What the tests of the scenario language share. */
#pragma once

#include <criterion/criterion.h>

#include "scenario/language/load.h"
#include "support/open_dialect.h"
#include "systems/all.h"

#define DATA_DIR SOURCE_DIR "/tests/data/scenario"

/* Loads the text, as if from DATA_DIR "/test.yaml", and returns its first scenario. The test fails
 * if it is refused. */
const SimScenario *load_on(SimArena *arena, const SimDialect *const *dialects, const char *text);
const SimScenario *load(SimArena *arena, const char *text);

/* Returns a new string with the error. The test fails if the text is accepted. */
char *refusal_on(const SimDialect *const *dialects, const char *path, const char *text, gsize len);
char *refusal(const char *text);

void assert_contains(const char *text, const char *part);

/* In `text`, "§" marks the place that the error must point at. `hint` may be NULL. */
typedef struct {
  const char *text;
  const char *cause;
  const char *hint;
} Refusal;

/* Puts `prefix` before each text. The list ends with a zeroed entry. */
void assert_refusals(const SimDialect *const *dialects, const char *prefix, const Refusal *cases);

#define REFUSALS(...) ((const Refusal[]){__VA_ARGS__, {0}})

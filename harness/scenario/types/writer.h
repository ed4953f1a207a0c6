/* Turning structs into a YAML tree, as the tables of keys direct. */
#pragma once

#include "scenario/types/type.h"

struct SimWriter {
  SimArena *arena;
  const SimScenario *scenario;
  const char *folder;               /* Where the text will go. */
  GHashTable *latest;               /* Each declared volume, to its latest submission so far. */
  GHashTable *default_external_ids; /* Those that the text has used so far. */
};

/* Leaves out the keys whose values are those of `baseline`, or their defaults if that is NULL. */
const SimYaml *sim_write_changes(SimWriter *writer, const SimType *type, gconstpointer value,
                                 gconstpointer baseline);

/* The volume as last submitted by the steps written so far, or NULL if it is yet to be described.
 */
const SimVolumeSpec *sim_writer_latest(const SimWriter *writer, const SimVolumeSpec *volume);

/* Takes note of what the step submits, if anything. */
void sim_writer_note_step(SimWriter *writer, const SimStep *step);

/* A scalar with the text of the new string `text`, which it frees. */
const SimYaml *sim_write_take(SimWriter *writer, char *text);

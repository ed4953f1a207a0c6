/* The types of values, which the tables of keys are made of. */
#pragma once

#include "scenario/limits.h"
#include "scenario/types/reader.h"
#include "scenario/types/writer.h"

/* values.c */
extern const SimType sim_type_boolean;  /* gboolean */
extern const SimType sim_type_maybe;    /* SimMaybe */
extern const SimType sim_type_amount;   /* SimNumber */
extern const SimType sim_type_duration; /* SimDuration */
extern const SimType sim_type_delay;    /* SimDuration, where 0 is none */
extern const SimType sim_type_size;     /* guint64 */
extern const SimType sim_type_version;  /* SimVersion: a release of the scenario's system */
extern const SimType sim_type_range;    /* const char * */
extern const SimType sim_type_errno;    /* int */
extern const SimType sim_type_call;     /* SimCall */
extern const SimType sim_type_access_mode;
extern const SimType sim_type_step_number; /* guint, where 0 is none */

#define SIM_SIZE_PATTERN "[0-9.]+ *([kKmMgGtT][iI]?)?[bB]? *"

SimReadFunc sim_read_number, sim_read_set;
SimWriteFunc sim_write_number, sim_write_set;

/* A guint. One below `least` is not set, unless `names` has a name for it. */
#define SIM_NUMBER_TYPE(description, least, most)                                                  \
  SIM_TYPE(SIM_KIND_NUMBER, description, guint, sim_read_number, sim_write_number),                \
      .min = (least), .max = (most)

/* A guint with bit `1 << value` for each word in a list. "all" stands for every word. */
#define SIM_SET_TYPE(word_type)                                                                    \
  SIM_SPECIAL_LIST_TYPE(word_type, sim_read_set, sim_write_set), .min = 1, .names = &sim_all_names
extern const SimNames sim_all_names, sim_boolean_names;

/* texts.c: each is a `const char *`, but for the lists and maps. */
extern const SimType sim_type_name; /* Fit to be one part of a path. */
extern const SimType sim_type_line;
extern const SimType sim_type_sentence; /* A line that only people read. */
extern const SimType sim_type_prose;
extern const SimType sim_type_data;        /* Anything. */
extern const SimType sim_type_stored_data; /* The same, counted against the limit. */
extern const SimType sim_type_lines;       /* SimStrings */
extern const SimType sim_type_text_map;    /* SimMap */

SimReadFunc sim_read_line, sim_read_external_id;

#define SIM_TEXT_TYPE(description, read_func)                                                      \
  SIM_TYPE(SIM_KIND_TEXT, description, char *, read_func, sim_write_text)

/* paths.c */
extern const SimType sim_type_file;          /* Within a volume. */
extern const SimType sim_type_path;          /* On a node; may hold <job> and <staging:VOLUME>. */
extern const SimType sim_type_path_or_root;  /* The same, or "." for the plugin's root. */
extern const SimType sim_type_volume_files;  /* SimMap */
extern const SimType sim_type_node_files;    /* SimMap */
extern const SimType sim_type_mount_entries; /* SimMountEntries */

/* Returns a new set of the files' paths. */
GHashTable *sim_file_paths(SimMap files);

/* Fails if `directory`, or one above it, is in the set `files`. */
gboolean sim_check_directory(SimReader *reader, const SimYaml *node, GHashTable *files,
                             const char *directory);

/* declarations.c */
extern const SimType sim_type_node;   /* const SimNodeSpec * */
extern const SimType sim_type_volume; /* const SimVolumeSpec * */
extern const SimType sim_type_job;    /* SimJobRef */

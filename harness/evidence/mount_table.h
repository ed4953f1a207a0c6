/* Sorts the rows of one file into tables. A file may hold the output of several commands, on one
 * node or on several. */
#pragma once

#include "evidence/mount_row.h"

/* The mounts of one node. */
typedef struct {
  const char *file;
  const char *host; /* As a prompt or a prefix of its lines names it, or NULL. */
  guint line;       /* That of its first row. */
  GQueue rows;      /* Of SimMountRow, in the order given. */
} SimMountTable;

typedef struct SimTableBuilder SimTableBuilder;

/* It appends to `tables`, which like all that is in it lives in `arena`. */
SimTableBuilder *sim_table_builder_new(SimArena *arena, const char *file, GQueue *tables);

/* Ends the last output too. */
void sim_table_builder_free(SimTableBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimTableBuilder, sim_table_builder_free)

/* `host` is interned, or NULL. */
void sim_table_builder_add(SimTableBuilder *builder, const char *host, guint line,
                           const SimMountRow *row);

/* Ends the output of one command. It joins the host's last table if it has the same form and only
 * other paths, as when `grep` was run twice. Otherwise it is a table of its own. */
void sim_table_builder_end_output(SimTableBuilder *builder);

#include "evidence/mount_table.h"

#include "base/list.h"
#include "base/queue.h"

/* A table that more rows may join. */
typedef struct {
  SimMountTable *table;
  GHashTable *paths;
} OpenTable;

struct SimTableBuilder {
  SimArena *arena;
  GQueue *tables;
  GHashTable *open; /* Host to OpenTable. */

  /* The output being read. */
  SimMountTable output;
  GHashTable *by_id;
  gboolean has_top;
};

static void open_table_free(gpointer data) {
  OpenTable *open = data;
  g_hash_table_unref(open->paths);
  g_free(open);
}

SimTableBuilder *sim_table_builder_new(SimArena *arena, const char *file, GQueue *tables) {
  SimTableBuilder *builder = g_new(SimTableBuilder, 1);
  *builder = (SimTableBuilder){.arena = arena,
                               .tables = tables,
                               .open = g_hash_table_new_full(NULL, NULL, NULL, open_table_free),
                               .output.file = sim_arena_strdup(arena, file),
                               .by_id = g_hash_table_new(NULL, NULL)};
  return builder;
}

void sim_table_builder_free(SimTableBuilder *builder) {
  if (builder == NULL)
    return;
  sim_table_builder_end_output(builder);
  g_hash_table_unref(builder->open);
  g_hash_table_unref(builder->by_id);
  g_free(builder);
}

static gboolean may_join(const OpenTable *open, const SimMountTable *output) {
  const SimMountRow *old = open->table->rows.head->data;
  const SimMountRow *new = output->rows.head->data;
  if ((old->device == NULL) != (new->device == NULL) ||
      (old->directory == NULL) != (new->directory == NULL))
    return FALSE;
  SIM_EACH_LINK (SimMountRow, row, output->rows)
    if (g_hash_table_contains(open->paths, row->path))
      return FALSE;
  return TRUE;
}

static OpenTable *open_table(SimTableBuilder *builder) {
  OpenTable *open = g_new(OpenTable, 1);
  *open = (OpenTable){sim_arena_copy(builder->arena, &builder->output, sizeof(SimMountTable)),
                      g_hash_table_new(NULL, NULL)};
  g_queue_init(&open->table->rows);
  sim_queue_append(builder->arena, builder->tables, open->table);
  g_hash_table_insert(builder->open, (gpointer)open->table->host, open);
  return open;
}

void sim_table_builder_end_output(SimTableBuilder *builder) {
  SimMountTable *output = &builder->output;
  if (output->rows.length == 0)
    return;
  OpenTable *open = g_hash_table_lookup(builder->open, output->host);
  if (open == NULL || !may_join(open, output))
    open = open_table(builder);
  for (GList *link; (link = g_queue_pop_head_link(&output->rows)) != NULL;) {
    g_hash_table_add(open->paths, (gpointer)((const SimMountRow *)link->data)->path);
    g_queue_push_tail_link(&open->table->rows, link);
  }
  g_hash_table_remove_all(builder->by_id);
  builder->has_top = FALSE;
}

void sim_table_builder_add(SimTableBuilder *builder, const char *host, guint line,
                           const SimMountRow *row) {
  SimMountTable *output = &builder->output;
  if (host != output->host)
    sim_table_builder_end_output(builder);

  /* One table has each ID once, and begins with "/". */
  const SimMountRow *twin = g_hash_table_lookup(builder->by_id, GINT_TO_POINTER(row->id));
  if (twin != NULL && twin->path == row->path && twin->device == row->device &&
      twin->directory == row->directory && !g_str_equal(row->path, "/"))
    return;
  gboolean is_top = g_str_equal(row->path, "/");
  if (twin != NULL || (is_top && builder->has_top && row->id == 0))
    sim_table_builder_end_output(builder);

  if (output->rows.length == 0) {
    output->host = host;
    output->line = line;
  }
  SimMountRow *kept = sim_arena_copy(builder->arena, row, sizeof *row);
  sim_queue_append(builder->arena, &output->rows, kept);
  builder->has_top |= is_top;
  if (row->id != 0)
    g_hash_table_insert(builder->by_id, GINT_TO_POINTER(row->id), kept);
}

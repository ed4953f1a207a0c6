/* The mount tree of a diagnosis, made by replaying the log. */
#include "report/cause.h"
#include "report/mount_tree.h"

enum {
  MOST_MOUNTS = 20,
};

typedef struct Mount Mount;
struct Mount {
  const SimEvent *event;
  const char *asked; /* The volume that its call named, if that is not what it shows. */
  Mount *below;      /* The mount that it covers. */
  gboolean gone;
  gboolean listed; /* It stood when something first broke, or came later. */
};

typedef struct {
  GPtrArray *all;  /* Of Mount, in the order made. */
  GHashTable *top; /* From place_of() to the topmost Mount that stands there. */
} Table;

static char *place_of(const char *node, const char *path) {
  return g_strdup_printf("%s/%s", node != NULL ? node : "", path != NULL ? path : "");
}

static void replay(Table *table, const SimEvent *event, gboolean before_cause) {
  gboolean mounting = event->kind == SIM_EVENT_CALL && event->changed &&
                      (event->call == SIM_CALL_NODE_STAGE || event->call == SIM_CALL_NODE_PUBLISH);
  if (!mounting && event->kind != SIM_EVENT_MOUNT && event->kind != SIM_EVENT_UNMOUNT)
    return;
  g_autofree char *place =
      place_of(event->node, mounting ? sim_event_call_path(event) : event->path);
  Mount *top = g_hash_table_lookup(table->top, place);

  if (event->kind == SIM_EVENT_MOUNT) {
    Mount *mount = g_new(Mount, 1);
    *mount = (Mount){.event = event, .below = top, .listed = TRUE};
    g_ptr_array_add(table->all, mount);
    g_hash_table_insert(table->top, g_steal_pointer(&place), mount);
  } else if (top != NULL && mounting) {
    top->asked = g_strcmp0(event->volume, top->event->volume) != 0 ? event->volume : NULL;
  } else if (top != NULL) {
    top->gone = TRUE;
    top->listed = !before_cause;
    g_hash_table_insert(table->top, g_steal_pointer(&place), top->below);
  }
}

/* A target hangs from the mount that it was published from, so it sorts under that path. */
static const char *root_of(const Mount *mount) {
  return mount->event->staging_path != NULL ? mount->event->staging_path : mount->event->path;
}

static int compare_mounts(gconstpointer left, gconstpointer right) {
  const Mount *a = *(Mount *const *)left;
  const Mount *b = *(Mount *const *)right;
  int order = g_strcmp0(a->event->node, b->event->node);
  if (order == 0)
    order = g_strcmp0(root_of(a), root_of(b));
  if (order == 0)
    order = (a->event->staging_path != NULL) - (b->event->staging_path != NULL);
  return order != 0 ? order : g_strcmp0(a->event->path, b->event->path);
}

/* Returns the mounts to show, in order. Those of the cause's volumes have first call on the room.
 */
static GPtrArray *choose(const SimCause *cause, const Table *table, guint *out_left_out) {
  GPtrArray *chosen = g_ptr_array_new();
  guint listed = 0;
  for (guint i = 0; i < table->all->len; i++)
    listed += ((const Mount *)table->all->pdata[i])->listed;
  gboolean all_welcome = listed <= MOST_MOUNTS || g_hash_table_size(cause->volumes) == 0;

  for (guint i = table->all->len; i-- > 0 && chosen->len < MOST_MOUNTS;) {
    Mount *mount = table->all->pdata[i];
    if (mount->listed && (all_welcome || sim_cause_involves_volume(cause, mount->event->volume) ||
                          sim_cause_involves_volume(cause, mount->asked)))
      g_ptr_array_insert(chosen, 0, mount);
  }
  g_ptr_array_sort(chosen, compare_mounts);
  *out_left_out = listed - chosen->len;
  return chosen;
}

static gboolean is_covered(const GPtrArray *mounts, const Mount *mount) {
  for (guint i = 0; i < mounts->len; i++) {
    const Mount *other = mounts->pdata[i];
    if (other->below == mount && !other->gone)
      return TRUE;
  }
  return FALSE;
}

static GArray *make_rows(const SimCause *cause, SimArena *arena, const GPtrArray *mounts) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(SimMountTreeRow));
  const SimEvent *root = NULL;
  for (guint i = 0; i < mounts->len; i++) {
    const Mount *mount = mounts->pdata[i];
    const SimEvent *event = mount->event;
    SimMountTreeRow row = {
        .heading = event->node,
        .path = event->path,
        .volume = sim_cause_volume(cause, event->volume),
        .hangs = root != NULL && g_strcmp0(root->node, event->node) == 0 &&
                 g_strcmp0(root->path, event->staging_path) == 0,
        .faint = mount->gone,
    };
    if (mount->asked != NULL)
      row.fault = sim_arena_printf(arena, "✗ not %s", sim_cause_volume(cause, mount->asked));
    if (mount->gone)
      row.remark = "(then unmounted)";
    else if (is_covered(mounts, mount))
      row.remark = "(covered)";
    root = row.hangs ? root : event;
    g_array_append_val(rows, row);
  }
  return rows;
}

void sim_cause_write_mounts(const SimCause *cause, SimTerminalWriter *writer) {
  const SimResult *result = cause->record->result;
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) top = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Table table = {all, top};
  for (guint i = 0; i < cause->end; i++)
    replay(&table, result->events.items[i], i < cause->first);

  guint left_out = 0;
  g_autoptr(GPtrArray) mounts = choose(cause, &table, &left_out);
  sim_terminal_heading(writer,
                       result->violations.len > 0 ? "Mounts at that moment" : "Mounts at the end");
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GArray) rows = make_rows(cause, arena, mounts);
  sim_mount_tree_write(writer, rows, left_out);
}

/* The mount tree of a diagnosis, made by replaying the log. */
#include "report/cause.h"

enum {
  MOST_MOUNTS = 20,
  NODE_COLUMN = 4,
  LAST_VOLUME_COLUMN = 82,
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

static gboolean same_node(const Mount *a, const Mount *b) {
  return g_strcmp0(a->event->node, b->event->node) == 0;
}

/* Whether the mount at `index` is drawn beneath the one that it was published from. */
static gboolean is_nested(const GPtrArray *mounts, guint index) {
  const Mount *mount = mounts->pdata[index];
  for (guint i = 0; i < index && mount->event->staging_path != NULL; i++) {
    const Mount *source = mounts->pdata[i];
    if (same_node(source, mount) && g_strcmp0(source->event->path, root_of(mount)) == 0)
      return TRUE;
  }
  return FALSE;
}

static const char *branch_of(const GPtrArray *mounts, guint index) {
  gboolean more_roots = FALSE;
  for (guint i = index + 1; i < mounts->len && same_node(mounts->pdata[i], mounts->pdata[index]);
       i++)
    more_roots |= !is_nested(mounts, i);
  if (!is_nested(mounts, index))
    return more_roots ? "├─" : "└─";
  if (index + 1 < mounts->len && is_nested(mounts, index + 1))
    return more_roots ? "│  ├─" : "   ├─";
  return more_roots ? "│  └─" : "   └─";
}

static gboolean is_covered(const GPtrArray *mounts, const Mount *mount) {
  for (guint i = 0; i < mounts->len; i++) {
    const Mount *other = mounts->pdata[i];
    if (other->below == mount && !other->gone)
      return TRUE;
  }
  return FALSE;
}

static void write_mount(const SimCause *cause, SimTerminalWriter *writer, const GPtrArray *mounts,
                        guint index, guint volume_column) {
  const Mount *mount = mounts->pdata[index];
  sim_terminal_tab(writer, NODE_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "%s", branch_of(mounts, index));
  sim_terminal_phrase(writer, mount->gone ? SIM_STYLE_FAINT : SIM_STYLE_PLAIN, "%s",
                      mount->event->path);
  sim_terminal_tab(writer, volume_column);
  sim_terminal_phrase(writer, SIM_STYLE_VOLUME, "%s",
                      sim_cause_volume(cause, mount->event->volume));
  if (mount->asked != NULL)
    sim_terminal_phrase(writer, SIM_STYLE_BAD, " ✗ not %s", sim_cause_volume(cause, mount->asked));
  if (mount->gone)
    sim_terminal_phrase(writer, SIM_STYLE_WARNING, " (then unmounted)");
  else if (is_covered(mounts, mount))
    sim_terminal_phrase(writer, SIM_STYLE_WARNING, " (covered)");
  sim_terminal_end_line(writer);
}

static void write_tree(const SimCause *cause, SimTerminalWriter *writer, const GPtrArray *mounts) {
  guint volume_column = 0;
  for (guint i = 0; i < mounts->len; i++) {
    const Mount *mount = mounts->pdata[i];
    guint width =
        sim_terminal_measure(branch_of(mounts, i)) + 1 + sim_terminal_measure(mount->event->path);
    volume_column = MAX(volume_column, MIN(NODE_COLUMN + width + 2, LAST_VOLUME_COLUMN));
  }
  for (guint i = 0; i < mounts->len; i++) {
    const Mount *mount = mounts->pdata[i];
    if (i == 0 || !same_node(mount, mounts->pdata[i - 1])) {
      sim_terminal_tab(writer, NODE_COLUMN);
      sim_terminal_words(writer, SIM_STYLE_PLAIN, mount->event->node);
      sim_terminal_end_line(writer);
    }
    write_mount(cause, writer, mounts, i, volume_column);
  }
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
  write_tree(cause, writer, mounts);
  if (mounts->len > 0 && left_out == 0)
    return;
  sim_terminal_tab(writer, NODE_COLUMN);
  if (left_out > 0)
    sim_terminal_put(writer, SIM_STYLE_FAINT, "… %u other mount%s", left_out,
                     left_out == 1 ? "" : "s");
  else
    sim_terminal_put(writer, SIM_STYLE_FAINT, "none");
  sim_terminal_end_line(writer);
}

#include "fusefs/fault.h"

#include <errno.h>

/* Where a fault lies. */
typedef struct {
  const FusefsNode *top;
  guint machine; /* Or 0 for all. */
  GString path;  /* Beneath the top: "" or "/a/b". Only its first `len` bytes count. */
} Site;

typedef struct {
  guint id;
  FusefsRule rule;
  guint64 struck;
  Site site;
  GList link; /* In its site's queue. Its data is NULL once it can strike no more. */
} Fault;

static guint site_hash(gconstpointer data) {
  const Site *site = data;
  return (g_string_hash(&site->path) * 31 + site->machine) * 8191 + site->top->ino;
}

static gboolean site_equal(gconstpointer left, gconstpointer right) {
  const Site *a = left;
  const Site *b = right;
  return a->top == b->top && a->machine == b->machine && g_string_equal(&a->path, &b->path);
}

static void free_fault(gpointer data) {
  Fault *fault = data;
  g_free(fault->site.path.str);
  g_free(fault);
}

void fusefs_faults_clear(FusefsFaults *faults) {
  g_clear_pointer(&faults->armed, g_hash_table_unref);
  g_clear_pointer(&faults->all, g_ptr_array_unref);
}

static GString *path_of(const FusefsNode *node, const char *rest) {
  GString *path = g_string_new(NULL);
  if (rest != NULL && *rest != '\0')
    g_string_append(g_string_append_c(path, '/'), rest);
  fusefs_prepend_path(node, NULL, path);
  return path;
}

guint fusefs_faults_arm(FusefsFaults *faults, const FusefsRule *rule, const FusefsNode *node,
                        const char *path) {
  if (faults->all == NULL) {
    faults->all = g_ptr_array_new_with_free_func(free_fault);
    faults->armed = g_hash_table_new_full(site_hash, site_equal, NULL, g_free);
  }
  Fault *fault = g_new(Fault, 1);
  *fault = (Fault){faults->all->len + 1, *rule, .site = {node, rule->machine}, .link.data = fault};
  g_ptr_array_add(faults->all, fault);

  Site *site = &fault->site;
  site->path.str = g_string_free(path_of(node, path), FALSE);
  site->path.len = strlen(site->path.str);
  while (fusefs_parent(site->top) != NULL)
    site->top = fusefs_parent(site->top);
  if (!g_hash_table_contains(faults->armed, site))
    g_hash_table_insert(faults->armed, site, g_new0(GQueue, 1));
  g_queue_push_tail_link(g_hash_table_lookup(faults->armed, site), &fault->link);
  return fault->id;
}

static Fault *find(const FusefsFaults *faults, guint id) {
  return faults->all != NULL && id - 1 < faults->all->len ? faults->all->pdata[id - 1] : NULL;
}

void fusefs_faults_heal(FusefsFaults *faults, guint id) {
  Fault *fault = find(faults, id);
  if (fault == NULL || g_steal_pointer(&fault->link.data) == NULL)
    return;
  GQueue *queue = g_hash_table_lookup(faults->armed, &fault->site);
  g_queue_unlink(queue, &fault->link);
  if (queue->length == 0)
    g_hash_table_remove(faults->armed, &fault->site);
}

guint64 fusefs_faults_count_strikes(const FusefsFaults *faults, guint id) {
  const Fault *fault = find(faults, id);
  return fault != NULL ? fault->struck : 0;
}

static gboolean concerns(const Fault *fault, FusefsAttempt attempt) {
  const FusefsRule *rule = &fault->rule;
  if (fault->id <= attempt.after || (rule->ops & attempt.met) != 0)
    return FALSE;
  /* A lookup comes before each creation, and must not be counted on top of it. */
  if (attempt.ops == 0)
    return rule->ops == FUSEFS_ALL_OPS && rule->skip == 0 && rule->effect.delay == 0;
  return (rule->ops & attempt.ops) != 0;
}

static void gather_at(const FusefsFaults *faults, const Site *site, GPtrArray *found) {
  const GQueue *queue = g_hash_table_lookup(faults->armed, site);
  for (const GList *link = queue != NULL ? queue->head : NULL; link != NULL; link = link->next)
    g_ptr_array_add(found, link->data);
}

/* Adds the faults that lie on the name, or on a directory above it. */
static void gather(const FusefsFaults *faults, const FusefsView *view, const FusefsNode *node,
                   const char *name, GPtrArray *found) {
  g_autoptr(GString) path = path_of(node, name);
  for (gsize length = 0; length <= path->len; length++) {
    if (length < path->len && path->str[length] != '/')
      continue;
    gather_at(faults, &(Site){view->top, 0, {path->str, length}}, found);
    if (view->machine != 0)
      gather_at(faults, &(Site){view->top, view->machine, {path->str, length}}, found);
  }
}

static int compare_ids(gconstpointer left, gconstpointer right) {
  guint a = (*(Fault *const *)left)->id;
  guint b = (*(Fault *const *)right)->id;
  return (a > b) - (a < b);
}

FusefsStrike fusefs_faults_check(FusefsFaults *faults, const FusefsTarget *target,
                                 FusefsAttempt attempt) {
  if (target->view->dead)
    return (FusefsStrike){.effect.errnum = ENOTCONN};
  if (target->view->detached && attempt.ops != 1U << FUSEFS_OP_STAT)
    return (FusefsStrike){.effect.errnum = EIO};
  if (faults->armed == NULL || g_hash_table_size(faults->armed) == 0)
    return (FusefsStrike){0};

  g_autoptr(GPtrArray) found = g_ptr_array_new();
  gather(faults, target->view, target->node, target->name, found);
  if (target->to_dir != NULL)
    gather(faults, target->view, target->to_dir, target->to_name, found);
  g_ptr_array_sort(found, compare_ids);
  for (guint i = 0; i < found->len; i++) {
    Fault *fault = found->pdata[i];
    if (!concerns(fault, attempt))
      continue;
    attempt.after = fault->id; /* One above both ends of a rename was found twice. */
    if (fault->rule.skip > 0) {
      fault->rule.skip--;
      continue;
    }
    if (++fault->struck == fault->rule.times)
      fusefs_faults_heal(faults, fault->id);
    return (FusefsStrike){fault->id, fault->rule.effect, fault->rule.times != 0};
  }
  return (FusefsStrike){0};
}

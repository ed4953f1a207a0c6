#include "fusefs/fault.h"

#include <errno.h>

typedef struct {
  guint id;
  FusefsRule rule;
  guint struck;
  const FusefsNode *top;
  GString *path; /* Beneath the top: "" or "/a/b". */
} Fault;

static void free_fault(gpointer data) {
  Fault *fault = data;
  g_string_free(fault->path, TRUE);
  g_free(fault);
}

void fusefs_faults_clear(FusefsFaults *faults) {
  g_queue_clear_full(&faults->armed, free_fault);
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
  Fault *fault = g_new(Fault, 1);
  *fault = (Fault){.id = ++faults->last_id, .rule = *rule, .top = node};
  fault->path = path_of(node, path);
  while (fusefs_parent(fault->top) != NULL)
    fault->top = fusefs_parent(fault->top);
  g_queue_push_tail(&faults->armed, fault);
  return fault->id;
}

void fusefs_faults_heal(FusefsFaults *faults, guint id) {
  for (GList *link = faults->armed.head; link != NULL; link = link->next) {
    if (((Fault *)link->data)->id == id) {
      free_fault(link->data);
      g_queue_delete_link(&faults->armed, link);
      return;
    }
  }
}

static gboolean concerns(const Fault *fault, const FusefsView *view, FusefsAttempt attempt) {
  const FusefsRule *rule = &fault->rule;
  if (fault->top != view->top || fault->id <= attempt.after || (rule->ops & attempt.met) != 0)
    return FALSE;
  if (rule->machine != 0 && rule->machine != view->machine)
    return FALSE;
  if (rule->times != 0 && fault->struck == rule->times)
    return FALSE;
  /* A lookup comes before each creation, and must not be counted on top of it. */
  if (attempt.ops == 0)
    return rule->ops == FUSEFS_ALL_OPS && rule->skip == 0 && rule->effect.delay == 0;
  return (rule->ops & attempt.ops) != 0;
}

static gboolean covers(const GString *prefix, const FusefsNode *node, const char *name) {
  if (node == NULL)
    return FALSE;
  g_autoptr(GString) path = path_of(node, name);
  return g_str_has_prefix(path->str, prefix->str) &&
         (path->len == prefix->len || path->str[prefix->len] == '/');
}

FusefsStrike fusefs_faults_check(FusefsFaults *faults, const FusefsTarget *target,
                                 FusefsAttempt attempt) {
  if (target->view->dead)
    return (FusefsStrike){.effect.errnum = ENOTCONN};
  for (GList *link = faults->armed.head; link != NULL; link = link->next) {
    Fault *fault = link->data;
    if (!concerns(fault, target->view, attempt))
      continue;
    if (!covers(fault->path, target->node, target->name) &&
        !covers(fault->path, target->to_dir, target->to_name))
      continue;
    if (fault->rule.skip > 0) {
      fault->rule.skip--;
      continue;
    }
    fault->struck++;
    return (FusefsStrike){fault->id, fault->rule.effect, fault->rule.times != 0};
  }
  return (FusefsStrike){0};
}

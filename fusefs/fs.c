#include "fusefs/fs.h"

#include <errno.h>

#include "fusefs/file.h"

Fusefs *fusefs_new(FusefsLimits limits) {
  Fusefs *fs = g_new(Fusefs, 1);
  *fs = (Fusefs){.tree = fusefs_tree_new(limits), .views = g_ptr_array_new_full(8, g_free)};
  fs->newest_views = g_hash_table_new(NULL, NULL);
  g_ptr_array_add(fs->views, NULL);
  return fs;
}

void fusefs_free(Fusefs *fs) {
  if (fs == NULL)
    return;
  fusefs_faults_clear(&fs->faults);
  g_ptr_array_unref(fs->views);
  g_hash_table_unref(fs->newest_views);
  fusefs_tree_free(fs->tree);
  g_free(fs);
}

FusefsView *fusefs_view(const Fusefs *fs, FusefsId id) {
  return fusefs_id_view(id) < fs->views->len ? fs->views->pdata[fusefs_id_view(id)] : NULL;
}

static FusefsId add_view(Fusefs *fs, guint machine, FusefsNode *top, gboolean local) {
  FusefsView *view = g_new(FusefsView, 1);
  *view = (FusefsView){.id = fs->views->len, .machine = machine, .top = top, .local = local};
  g_ptr_array_add(fs->views, view);
  if (!local) {
    view->older = g_hash_table_lookup(fs->newest_views, GUINT_TO_POINTER(machine));
    g_hash_table_insert(fs->newest_views, GUINT_TO_POINTER(machine), view);
  }
  return fusefs_id(view->id, top->ino);
}

static void kill_views(Fusefs *fs, guint machine) {
  FusefsView *view = g_hash_table_lookup(fs->newest_views, GUINT_TO_POINTER(machine));
  for (; view != NULL; view = view->older)
    view->dead = TRUE;
  g_hash_table_remove(fs->newest_views, GUINT_TO_POINTER(machine));
}

static gboolean detach_view(Fusefs *fs, FusefsView *view) {
  view->detached = TRUE;
  return fusefs_drop_unsynced(fs->tree, view->machine, view->top->space);
}

/* Finds the regular file at `path`. With `create`, makes it and its directories. */
static int find_file(FusefsTree *tree, FusefsNode **node, const char *path, gboolean create) {
  g_auto(GStrv) names = g_strsplit(path, "/", -1);
  for (char **name = names; *name != NULL; name++) {
    if (**name == '\0' || strcmp(*name, ".") == 0)
      continue;
    if (strcmp(*name, "..") == 0)
      return EINVAL;
    FusefsNode *dir = *node;
    int errnum = fusefs_lookup(dir, *name, node);
    if (errnum == ENOENT && create) {
      FusefsSpec spec = {.mode = name[1] != NULL ? S_IFDIR | 0755 : S_IFREG | 0644};
      errnum = fusefs_make(tree, dir, *name, &spec, node);
    }
    if (errnum != 0)
      return errnum;
  }
  if (S_ISREG((*node)->mode))
    return 0;
  return S_ISDIR((*node)->mode) ? EISDIR : EINVAL;
}

static int put(FusefsTree *tree, FusefsNode *node, const char *path, const char *data) {
  int errnum = find_file(tree, &node, path, TRUE);
  if (errnum != 0)
    return errnum;
  errnum = fusefs_file_replace(tree, node, data, 0);
  fusefs_file_sync(node);
  return errnum;
}

static FusefsStrike check(Fusefs *fs, const FusefsCommand *command, const FusefsNode *node) {
  FusefsTarget target = {fusefs_view(fs, command->at), node, command->path};
  if (target.view == NULL)
    return (FusefsStrike){0};
  if (fusefs_view(fs, command->to) == target.view) {
    target.to_dir = fusefs_tree_node(fs->tree, fusefs_id_ino(command->to));
    target.to_name = command->data;
  }
  return fusefs_faults_check(&fs->faults, &target, command->attempt);
}

static FusefsReply execute_at(Fusefs *fs, const FusefsCommand *command, FusefsNode *node) {
  FusefsReply reply = {0};
  switch (command->verb) {
  case FUSEFS_ADD_VIEW:
    reply.id = add_view(fs, command->machine, node, FALSE);
    break;
  case FUSEFS_FLUSH:
    fusefs_flush(fs->tree, command->machine, node->space);
    break;
  case FUSEFS_DETACH:
    reply.count = detach_view(fs, fusefs_view(fs, command->at)) ? 1 : 0;
    break;
  case FUSEFS_RESIZE:
    node->space->capacity = command->capacity;
    break;
  case FUSEFS_ARM:
    reply.id = fusefs_faults_arm(&fs->faults, &command->rule, node, command->path);
    break;
  case FUSEFS_CHECK:
    reply.strike = check(fs, command, node);
    break;
  case FUSEFS_PUT:
    reply.errnum = put(fs->tree, node, command->path, command->data);
    break;
  case FUSEFS_GET:
    reply.errnum = find_file(fs->tree, &node, command->path, FALSE);
    reply.data = reply.errnum == 0 ? fusefs_file_text(node) : NULL;
    break;
  case FUSEFS_CLEAR:
    fusefs_clear(fs->tree, node);
    break;
  default:
    g_assert_not_reached();
  }
  return reply;
}

FusefsReply fusefs_execute(Fusefs *fs, const FusefsCommand *command) {
  switch (command->verb) {
  case FUSEFS_ADD_TOP:
    return (FusefsReply){.id = fusefs_tree_add_top(fs->tree)->ino};
  case FUSEFS_ADD_LOCAL:
    return (FusefsReply){.id = add_view(fs, command->machine, fusefs_tree_add_top(fs->tree), TRUE)};
  case FUSEFS_KILL_VIEWS:
    kill_views(fs, command->machine);
    return (FusefsReply){0};
  case FUSEFS_LOSE_POWER:
    fusefs_lose_power(fs->tree, command->machine);
    return (FusefsReply){0};
  case FUSEFS_HEAL:
    fusefs_faults_heal(&fs->faults, command->fault);
    return (FusefsReply){0};
  case FUSEFS_COUNT:
    return (FusefsReply){.count = fusefs_faults_count_strikes(&fs->faults, command->fault)};
  default: {
    FusefsNode *node = fusefs_tree_node(fs->tree, fusefs_id_ino(command->at));
    return node != NULL ? execute_at(fs, command, node) : (FusefsReply){.errnum = ENOENT};
  }
  }
}

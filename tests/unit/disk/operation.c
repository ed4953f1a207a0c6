#include "operation.h"

static guint below(GRand *rand, guint n) {
  return (guint)g_rand_int_range(rand, 0, (gint32)n);
}

/* Few names, so that operations meet. */
static void choose_path(GRand *rand, char *path, gsize size, guint least) {
  static const char *const names[] = {"a", "b", "c", "a", "b", "c", "a", "b", "c", "..", "."};
  guint depth = least + below(rand, 2) + (below(rand, 4) == 0);
  for (guint i = 0; i < depth; i++) {
    if (*path != '\0' && strcmp(path, "/") != 0)
      g_strlcat(path, "/", size);
    g_strlcat(path, names[below(rand, G_N_ELEMENTS(names))], size);
  }
}

static SimDiskFault choose_fault(GRand *rand) {
  SimDiskFault fault = {.skip = below(rand, 3)};
  fault.times = below(rand, 4);
  fault.ops = below(rand, 2) ? FUSEFS_ALL_OPS : 1 + below(rand, FUSEFS_ALL_OPS);
  fault.errnum = (int[]){0, EIO, ESTALE, ENOSPC}[below(rand, 4)];
  fault.delay = fault.errnum == 0 ? SIM_SECOND : 0;
  return fault;
}

Operation operation_choose(GRand *rand, gboolean plain) {
  Operation op = {below(rand, 6) == 0 ? DO_MKDIR : below(rand, plain ? N_PLAIN_VERBS : N_VERBS)};
  if ((op.verb == DO_KILL || op.verb == DO_LOSE_POWER || op.verb == DO_CLEAR ||
       op.verb == DO_DETACH) &&
      below(rand, 4) > 0)
    op.verb = DO_WRITE;
  op.root = plain ? 0 : below(rand, 2);
  op.volume = below(rand, 2);
  op.flag = below(rand, 3) == 0;
  op.fault = choose_fault(rand);
  op.other[0] = op.verb == DO_SYMLINK && below(rand, 3) == 0 ? '/' : '\0';
  choose_path(rand, op.other, sizeof op.other, 1);
  if (plain) {
    choose_path(rand, op.path, sizeof op.path, 1);
    return op;
  }
  /* The directories at the top are the only mount points, and nothing can take their names. */
  op.path[0] = (char)('a' + below(rand, 3));
  if (op.verb == DO_BIND)
    op.other[1] = '\0';
  if (op.verb == DO_SYMLINK || op.verb == DO_RENAME)
    g_strlcat(op.path, below(rand, 2) ? "/a" : "/b", sizeof op.path);
  else if (op.verb != DO_MOUNT && op.verb != DO_BIND && op.verb != DO_UNMOUNT)
    choose_path(rand, op.path, sizeof op.path, below(rand, 2));
  return op;
}

char *operation_describe(const Operation *op) {
  static const char *const verbs[N_VERBS] = {
      "stat",  "is_mount_point", "mkdir",      "remove", "rename", "symlink", "list",
      "touch", "write",          "read",       "mount",  "bind",   "unmount", "pin",
      "unpin", "mkdir_all",      "remove_all", "break",  "heal",   "kill",    "lose_power",
      "clear", "flush",          "detach",     "resize"};
  return g_strdup_printf("%s root=%u path=%s other=%s volume=%u flag=%d", verbs[op->verb], op->root,
                         op->path, op->other, op->volume, op->flag);
}

static int disturb(const Operation *op, Rig *rig, DiskState *state, GString *found) {
  SimRoot *root = rig->roots[op->root];
  SimDiskFault fault = op->fault;
  fault.root = op->flag && op->root == 0 ? NULL : root;
  fault.contents = op->flag ? rig->volumes[op->volume] : NULL;
  fault.path = op->flag ? NULL : op->path;
  switch (op->verb) {
  case DO_BREAK:
    g_queue_push_tail(&state->faults, GUINT_TO_POINTER(rig_break(rig, fault)));
    return 0;
  case DO_HEAL:
    while (state->faults.length > op->volume)
      rig_heal(rig, GPOINTER_TO_UINT(g_queue_pop_head(&state->faults)));
    return 0;
  case DO_KILL:
    return sim_root_kill_mounts(root, NULL) ? 0 : EIO;
  case DO_LOSE_POWER:
    return sim_root_lose_power(root, NULL) ? 0 : EIO;
  case DO_FLUSH:
    return sim_contents_flush(rig->volumes[op->volume], root);
  case DO_DETACH: {
    gboolean lost = FALSE;
    int errnum = sim_contents_detach(rig->volumes[op->volume], root, &lost);
    g_string_append(found, lost ? "lost writes" : "");
    return errnum;
  }
  case DO_RESIZE:
    return sim_contents_resize(rig->volumes[op->volume], (guint64)op->fault.times * 2);
  default:
    return sim_contents_clear(rig->volumes[op->volume]);
  }
}

static int look_at_disk(const Operation *op, SimRoot *root, GString *found) {
  g_auto(GStrv) names = NULL;
  g_autofree char *text = NULL;
  SimFileType type = SIM_FILE_OTHER;
  gboolean mounted = FALSE;
  int errnum = op->verb == DO_STAT             ? sim_root_stat(root, op->path, &type)
               : op->verb == DO_IS_MOUNT_POINT ? sim_root_is_mount_point(root, op->path, &mounted)
               : op->verb == DO_LIST           ? sim_root_list(root, op->path, &names)
                                               : sim_root_read(root, op->path, &text);
  if (names != NULL)
    text = g_strjoinv(" ", names);
  g_string_append(found, text != NULL ? text : "");
  static const char *const type_names[] = {"file", "directory", "symlink", ""};
  g_string_append(found, type_names[type]);
  g_string_append(found, mounted ? "mounted" : "");
  return errnum;
}

int operation_on_disk(const Operation *op, Rig *rig, DiskState *state, GString *found) {
  SimRoot *root = rig->roots[op->root];
  switch (op->verb) {
  case DO_STAT:
  case DO_IS_MOUNT_POINT:
  case DO_LIST:
  case DO_READ:
    return look_at_disk(op, root, found);
  case DO_MKDIR:
    return sim_root_mkdir(root, op->path, 0755);
  case DO_MKDIR_ALL:
    return sim_root_mkdir_all(root, op->path, 0755);
  case DO_REMOVE:
    return sim_root_remove(root, op->path);
  case DO_REMOVE_ALL:
    return sim_root_remove_all(root, op->path);
  case DO_RENAME:
    return sim_root_rename(root, op->other, op->path);
  case DO_SYMLINK:
    return sim_root_symlink(root, op->other, op->path);
  case DO_TOUCH:
    return sim_root_touch(root, op->path);
  case DO_WRITE:
    return sim_root_write(root, op->path, op->other, op->flag);
  case DO_MOUNT:
    return sim_root_mount(root, rig->volumes[op->volume], NULL, op->path, op->flag);
  case DO_BIND:
    return sim_root_bind(root, op->other, op->path, op->flag);
  case DO_UNMOUNT:
    return sim_root_unmount(root, op->path, op->flag);
  case DO_PIN:
  case DO_UNPIN:
    if (state->pinned != NULL)
      sim_root_unpin(state->pinned, state->pin);
    int errnum = op->verb == DO_PIN ? sim_root_pin(root, op->path, &state->pin) : 0;
    state->pinned = op->verb == DO_PIN && errnum == 0 ? root : NULL;
    return errnum;
  default:
    return disturb(op, rig, state, found);
  }
}

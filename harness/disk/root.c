#include "disk/root.h"

#include <errno.h>

#include "base/list.h"
#include "disk/fault_check.h"

/* A path as back ends take it. Most need no copy. */
typedef struct {
  const char *text;
  char *copy;
} Path;

static void clear_path(Path *path) {
  g_free(path->copy);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, clear_path)

static int trim(const char *text, Path *out) {
  text += strspn(text, "/");
  gsize length = strlen(text);
  if (length >= PATH_MAX)
    return ENAMETOOLONG;
  out->text = length > 0 ? text : ".";
  if (length > 0 && text[length - 1] == '/') {
    while (text[length - 1] == '/')
      length--;
    out->text = out->copy = g_strndup(text, length);
  }
  return 0;
}

/* Begins a call that meets no fault. */
static int prepare(const SimRoot *root, const char *text, Path *out) {
  return sim_cancelled(root->disk->sched) ? ECANCELED : trim(text, out);
}

static int begin(SimRoot *root, SimSyscall call, const char *text, Path *out) {
  int errnum = prepare(root, text, out);
  return errnum != 0 ? errnum : sim_fault_check_pass(root, call, out->text);
}

static int examine(SimRoot *root, SimSyscall call, const char *text, mode_t *out_mode,
                   gboolean *out_mounted) {
  g_auto(Path) path = {0};
  int errnum = begin(root, call, text, &path);
  if (errnum != 0)
    return errnum;
  return root->disk->backend->stat(root, path.text, call == SIM_SYSCALL_STAT, out_mode,
                                   out_mounted);
}

static SimFileType type_of(mode_t mode) {
  if (S_ISREG(mode))
    return SIM_FILE_REGULAR;
  if (S_ISDIR(mode))
    return SIM_FILE_DIRECTORY;
  return S_ISLNK(mode) ? SIM_FILE_SYMLINK : SIM_FILE_OTHER;
}

int sim_root_stat(SimRoot *root, const char *path, SimFileType *out_type) {
  mode_t mode = 0;
  gboolean mounted = FALSE;
  int errnum = examine(root, SIM_SYSCALL_LSTAT, path, &mode, &mounted);
  if (errnum == 0 && out_type != NULL)
    *out_type = type_of(mode);
  return errnum;
}

int sim_root_peek(SimRoot *root, const char *path, SimPeek *out) {
  g_auto(Path) at = {0};
  struct stat status = {0};
  int errnum = trim(path, &at);
  if (errnum == 0)
    errnum = root->disk->backend->lstat(root, at.text, &status);
  if (errnum == 0 && out != NULL)
    *out =
        (SimPeek){type_of(status.st_mode), S_ISREG(status.st_mode) ? (guint64)status.st_size : 0};
  return errnum;
}

int sim_root_peek_data(SimRoot *root, const char *path, char **out_data) {
  g_auto(Path) at = {0};
  int errnum = trim(path, &at);
  return errnum != 0 ? errnum : root->disk->backend->read(root, at.text, out_data);
}

int sim_root_is_mount_point(SimRoot *root, const char *path, gboolean *out_mounted) {
  mode_t mode = 0;
  *out_mounted = FALSE;
  return examine(root, SIM_SYSCALL_STAT, path, &mode, out_mounted);
}

int sim_root_mkdir(SimRoot *root, const char *path, guint mode) {
  g_auto(Path) at = {0};
  int errnum = begin(root, SIM_SYSCALL_MKDIR, path, &at);
  return errnum != 0 ? errnum : root->disk->backend->mkdir(root, at.text, mode & 01777);
}

/* Gives 0 for a directory, ENOTDIR for anything else, or why the path cannot be examined. */
static int check_directory(SimRoot *root, const char *path) {
  mode_t mode = 0;
  gboolean mounted = FALSE;
  int errnum = examine(root, SIM_SYSCALL_STAT, path, &mode, &mounted);
  return errnum == 0 && !S_ISDIR(mode) ? ENOTDIR : errnum;
}

int sim_root_mkdir_all(SimRoot *root, const char *path, guint mode) {
  int errnum = check_directory(root, path);
  if (errnum == 0 || errnum == ENOTDIR || errnum == ECANCELED || strlen(path) >= PATH_MAX)
    return errnum;

  /* Cut names off until a directory is left, then put them back one at a time. */
  g_autofree char *part = g_strdup(path);
  const char *end = part + strlen(part);
  for (char *slash; (slash = strrchr(part, '/')) != NULL;) {
    *slash = '\0';
    if (check_directory(root, part) == 0) {
      *slash = '/';
      break;
    }
  }
  for (;;) {
    errnum = sim_root_mkdir(root, part, mode);
    if (errnum != 0 && check_directory(root, part) != 0)
      return errnum;
    char *cut = part + strlen(part);
    if (cut == end)
      return 0;
    *cut = '/';
  }
}

int sim_root_remove(SimRoot *root, const char *path) {
  g_auto(Path) at = {0};
  int errnum = begin(root, SIM_SYSCALL_REMOVE, path, &at);
  return errnum != 0 ? errnum : root->disk->backend->remove(root, at.text);
}

typedef struct {
  char *path;
  gboolean emptied;
} Removal;

/* Removes a path, or puts it back on the stack beneath what it holds. */
static int remove_or_expand(SimRoot *root, Removal removal, GArray *stack) {
  g_autofree char *path = removal.path;
  int errnum = sim_root_remove(root, path);
  if (errnum == 0 || errnum == ENOENT)
    return 0;
  SimFileType type = SIM_FILE_OTHER;
  if (removal.emptied || sim_root_stat(root, path, &type) != 0 || type != SIM_FILE_DIRECTORY)
    return errnum;
  g_auto(GStrv) names = NULL;
  errnum = sim_root_list(root, path, &names);
  if (errnum != 0)
    return errnum;
  g_array_append_val(stack, ((Removal){g_strdup(path), TRUE}));
  for (guint i = g_strv_length(names); i > 0; i--)
    g_array_append_val(stack, ((Removal){g_strconcat(path, "/", names[i - 1], NULL)}));
  return 0;
}

/* With a stack of its own, because a fiber's is small. */
int sim_root_remove_all(SimRoot *root, const char *path) {
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Removal));
  int first_errnum = remove_or_expand(root, (Removal){g_strdup(path)}, stack);
  while (stack->len > 0) {
    Removal removal = g_array_index(stack, Removal, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    int errnum = remove_or_expand(root, removal, stack);
    first_errnum = first_errnum != 0 ? first_errnum : errnum;
  }
  return sim_cancelled(root->disk->sched) ? ECANCELED : first_errnum;
}

int sim_root_rename(SimRoot *root, const char *from, const char *to) {
  g_auto(Path) source = {0};
  g_auto(Path) target = {0};
  int errnum = prepare(root, from, &source);
  if (errnum == 0)
    errnum = prepare(root, to, &target);
  if (errnum == 0)
    errnum = sim_fault_check_pass_rename(root, source.text, target.text);
  return errnum != 0 ? errnum : root->disk->backend->rename(root, source.text, target.text);
}

int sim_root_symlink(SimRoot *root, const char *target, const char *path) {
  g_auto(Path) at = {0};
  int errnum = begin(root, SIM_SYSCALL_SYMLINK, path, &at);
  if (errnum != 0)
    return errnum;
  if (*target == '\0' || strlen(target) >= PATH_MAX)
    return *target == '\0' ? ENOENT : ENAMETOOLONG;
  return root->disk->backend->symlink(root, target, at.text);
}

int sim_root_list(SimRoot *root, const char *path, GStrv *out_names) {
  g_auto(Path) at = {0};
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  int errnum = begin(root, SIM_SYSCALL_LIST, path, &at);
  if (errnum == 0)
    errnum = root->disk->backend->list(root, at.text, names);
  if (errnum != 0)
    return errnum;
  g_ptr_array_sort(names, sim_compare_strings);
  g_ptr_array_add(names, NULL);
  *out_names = (GStrv)g_ptr_array_steal(names, NULL);
  return 0;
}

int sim_root_touch(SimRoot *root, const char *path) {
  g_auto(Path) at = {0};
  int errnum = begin(root, SIM_SYSCALL_TOUCH, path, &at);
  return errnum != 0 ? errnum : root->disk->backend->write(root, at.text, (SimWrite){0});
}

int sim_root_write(SimRoot *root, const char *path, const char *data, gboolean sync) {
  const SimBackend *backend = root->disk->backend;
  g_auto(Path) at = {0};
  int errnum = begin(root, SIM_SYSCALL_WRITE, path, &at);
  if (errnum != 0)
    return errnum;
  if (!sync || !sim_fault_check_is_watching(root))
    return backend->write(root, at.text, (SimWrite){data, sync});

  /* A fault on syncing alone finds the data written already. */
  errnum = backend->write(root, at.text, (SimWrite){data});
  if (errnum == 0)
    errnum = sim_fault_check_pass(root, SIM_SYSCALL_SYNC, at.text);
  return errnum != 0 ? errnum : backend->write(root, at.text, (SimWrite){.sync = TRUE});
}

int sim_root_read(SimRoot *root, const char *path, char **out_data) {
  g_auto(Path) at = {0};
  int errnum = begin(root, SIM_SYSCALL_READ, path, &at);
  return errnum != 0 ? errnum : root->disk->backend->read(root, at.text, out_data);
}

static int attach(SimRoot *root, SimContents *contents, const char *source, const char *target,
                  gboolean read_only) {
  g_auto(Path) from = {0};
  g_auto(Path) to = {0};
  const SimViewRef *view = NULL;
  int errnum = prepare(root, source, &from);
  if (errnum == 0)
    errnum = prepare(root, target, &to);
  if (errnum == 0 && contents != NULL)
    errnum = sim_contents_view(contents, root, &view);
  if (errnum != 0)
    return errnum;
  return root->disk->backend->mount(root, view, from.text, to.text, read_only);
}

int sim_root_mount(SimRoot *root, SimContents *contents, const char *file, const char *target,
                   gboolean read_only) {
  g_assert(contents != NULL);
  return attach(root, contents, file != NULL ? file : "", target, read_only);
}

int sim_root_bind(SimRoot *root, const char *source, const char *target, gboolean read_only) {
  return attach(root, NULL, source, target, read_only);
}

int sim_root_unmount(SimRoot *root, const char *path, gboolean lazy) {
  g_auto(Path) at = {0};
  int errnum = prepare(root, path, &at);
  return errnum != 0 ? errnum : root->disk->backend->unmount(root, at.text, lazy);
}

int sim_root_pin(SimRoot *root, const char *path, guint *out_pin) {
  const SimBackend *backend = root->disk->backend;
  g_auto(Path) at = {0};
  gpointer pin = NULL;
  int errnum = prepare(root, path, &at);
  if (errnum == 0)
    errnum = backend->pin(root, at.text, &pin);
  if (errnum != 0)
    return errnum;
  if (root->pins == NULL)
    root->pins = g_hash_table_new_full(NULL, NULL, NULL, backend->unpin);
  *out_pin = ++root->last_pin;
  g_hash_table_insert(root->pins, GUINT_TO_POINTER(*out_pin), pin);
  return 0;
}

void sim_root_unpin(SimRoot *root, guint pin) {
  if (root->pins != NULL)
    g_hash_table_remove(root->pins, GUINT_TO_POINTER(pin));
}

int sim_root_bind_privately(SimRoot *root, const char *path, gboolean read_only, SimRoot **out) {
  g_autoptr(SimRoot) bind = g_rc_box_new0(SimRoot);
  *bind = (SimRoot){.disk = root->disk, .node = root, .machine = root->machine};
  g_auto(Path) at = {0};
  int errnum = trim(path, &at);
  if (errnum == 0)
    errnum = root->disk->backend->open_private_root(bind, at.text, read_only);
  if (errnum == 0)
    *out = g_steal_pointer(&bind);
  return errnum;
}

SimRoot *sim_root_ref(SimRoot *root) {
  return g_rc_box_acquire(root);
}

void sim_root_unref(SimRoot *root) {
  g_rc_box_release_full(root, sim_root_close);
}

#include "disk/disk.h"

#include <errno.h>

#include "base/error.h"
#include "disk/backend.h"
#include "disk/outside.h"

/* The view through which one root mounts some contents. */
typedef struct {
  guint deaths; /* The view is dead once the root has had more. */
  SimViewRef view;
} Viewer;

struct SimContents {
  SimDisk *disk;
  FusefsId top;
  FusefsId adopted; /* The directory that another program keeps them in, or 0. */
  char *label;
  GHashTable *viewers; /* By SimRoot, or NULL. */
};

static FusefsReply execute(SimDisk *disk, FusefsCommand command) {
  return disk->backend->execute(disk, &command);
}

void sim_root_close(gpointer data) {
  SimRoot *root = data;
  g_clear_pointer(&root->pins, g_hash_table_unref);
  if (root->state != NULL)
    root->disk->backend->close_root(root);
}

static void free_root(gpointer data) {
  SimRoot *root = data;
  sim_root_close(root);
  g_free(root->name);
  g_free(root);
}

static void free_viewer(gpointer data) {
  Viewer *viewer = data;
  g_free(viewer->view.dir);
  g_free(viewer);
}

static void free_contents(gpointer data) {
  SimContents *contents = data;
  g_clear_pointer(&contents->viewers, g_hash_table_unref);
  g_free(contents->label);
  g_free(contents);
}

SimDisk *sim_disk_new(SimSched *sched, SimFuseLink *link, GError **error) {
  g_autoptr(SimDisk) disk = g_new(SimDisk, 1);
  *disk = (SimDisk){.sched = sched,
                    .roots = g_ptr_array_new_with_free_func(free_root),
                    .contents = g_ptr_array_new_with_free_func(free_contents),
                    .viewed = g_ptr_array_new()};
  if (link == NULL)
    sim_memory_disk_init(disk);
  else if (!sim_fuse_disk_init(disk, link, error))
    return NULL;
  return g_steal_pointer(&disk);
}

void sim_disk_free(SimDisk *disk) {
  if (disk == NULL)
    return;
  g_ptr_array_unref(disk->roots);
  g_ptr_array_unref(disk->contents);
  g_ptr_array_unref(disk->viewed);
  g_clear_pointer(&disk->faults, g_hash_table_unref);
  if (disk->backend != NULL)
    disk->backend->free(disk);
  g_free(disk);
}

const char *sim_disk_host_dir(const SimDisk *disk) {
  return disk->host_dir;
}

static SimRoot *add_root(SimDisk *disk, const char *name, GError **error) {
  SimRoot *root = g_new(SimRoot, 1);
  *root = (SimRoot){.disk = disk, .name = g_strdup(name), .machine = disk->roots->len + 1};
  FusefsReply reply = {0};
  if (name != NULL)
    reply = execute(disk, (FusefsCommand){FUSEFS_ADD_LOCAL, root->machine, .path = name});
  g_free(reply.data);
  root->top = reply.id;
  int errnum = reply.errnum != 0 ? reply.errnum : disk->backend->open_root(root);
  if (errnum != 0) {
    sim_fail_errno(error, errnum, "cannot make the directory of %s", name ? name : "the host");
    free_root(root);
    return NULL;
  }
  g_ptr_array_add(disk->roots, root);
  return root;
}

SimRoot *sim_disk_add_root(SimDisk *disk, const char *name, GError **error) {
  if (*name == '\0' || strchr(name, '/') != NULL || strlen(name) > NAME_MAX ||
      strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
    sim_fail(error, SIM_ERROR_INVALID, "\"%s\" cannot name a node's directory", name);
    return NULL;
  }
  return add_root(disk, name, error);
}

SimRoot *sim_disk_add_host_root(SimDisk *disk, GError **error) {
  if (disk->host_dir == NULL) {
    sim_fail(error, SIM_ERROR_UNSUPPORTED, "mounting on the host's paths needs the FUSE disk");
    return NULL;
  }
  return add_root(disk, NULL, error);
}

gboolean sim_root_is_host(const SimRoot *root) {
  return root->name == NULL;
}

SimContents *sim_disk_add_contents(SimDisk *disk, GError **error) {
  FusefsReply reply = execute(disk, (FusefsCommand){FUSEFS_ADD_TOP});
  if (reply.errnum != 0) {
    sim_fail_errno(error, reply.errnum, "cannot make a volume's directory");
    return NULL;
  }
  SimContents *contents = g_new(SimContents, 1);
  *contents = (SimContents){.disk = disk, .top = reply.id};
  g_ptr_array_add(disk->contents, contents);
  return contents;
}

void sim_contents_set_label(SimContents *contents, const char *label) {
  g_free(contents->label);
  contents->label = g_strdup(label);
}

void sim_contents_move(SimContents *contents, FusefsId directory) {
  contents->adopted = directory;
}

gboolean sim_contents_is_adopted(const SimContents *contents) {
  return contents->adopted != 0;
}

static FusefsId files_of(const SimContents *contents) {
  return contents->adopted != 0 ? contents->adopted : contents->top;
}

int sim_contents_write(SimContents *contents, const char *file, const char *data) {
  FusefsCommand put = {FUSEFS_PUT, .at = files_of(contents), .path = file, .data = data};
  return execute(contents->disk, put).errnum;
}

int sim_contents_read(SimContents *contents, const char *file, char **out_data) {
  FusefsReply reply =
      execute(contents->disk, (FusefsCommand){FUSEFS_GET, .at = files_of(contents), .path = file});
  if (reply.errnum == 0)
    *out_data = reply.data;
  return reply.errnum;
}

int sim_contents_clear(SimContents *contents) {
  contents->adopted = 0;
  return execute(contents->disk, (FusefsCommand){FUSEFS_CLEAR, .at = contents->top}).errnum;
}

int sim_contents_resize(SimContents *contents, guint64 capacity) {
  FusefsCommand resize = {FUSEFS_RESIZE, .at = contents->top, .capacity = capacity};
  return execute(contents->disk, resize).errnum;
}

static Viewer *find_viewer(const SimContents *contents, const SimRoot *root) {
  return contents->viewers != NULL ? g_hash_table_lookup(contents->viewers, root) : NULL;
}

int sim_contents_flush(SimContents *contents, SimRoot *root) {
  FusefsCommand flush = {FUSEFS_FLUSH, root->machine, contents->top};
  return execute(contents->disk, flush).errnum;
}

int sim_contents_detach(SimContents *contents, SimRoot *root, gboolean *out_lost_writes) {
  *out_lost_writes = FALSE;
  const Viewer *viewer = find_viewer(contents, root);
  if (viewer == NULL)
    return 0;
  FusefsReply reply =
      execute(contents->disk, (FusefsCommand){FUSEFS_DETACH, .at = viewer->view.top});
  g_hash_table_remove(contents->viewers, root);
  root->has_failed_views = TRUE;
  *out_lost_writes = reply.count > 0;
  return reply.errnum;
}

int sim_contents_view(SimContents *contents, SimRoot *root, const SimViewRef **out_view) {
  Viewer *viewer = find_viewer(contents, root);
  if (viewer != NULL && viewer->deaths == root->deaths) {
    *out_view = &viewer->view;
    return 0;
  }
  SimDisk *disk = contents->disk;
  FusefsCommand add = {FUSEFS_ADD_VIEW, root->machine, contents->top, .path = contents->label};
  FusefsReply reply = execute(disk, add);
  if (reply.errnum != 0)
    return reply.errnum;
  viewer = g_new(Viewer, 1);
  *viewer = (Viewer){root->deaths, {reply.id, reply.data}};
  if (contents->viewers == NULL)
    contents->viewers = g_hash_table_new_full(NULL, NULL, NULL, free_viewer);
  g_hash_table_insert(contents->viewers, root, viewer);
  g_ptr_array_set_size(disk->viewed, (int)fusefs_id_view(reply.id));
  g_ptr_array_add(disk->viewed, contents);
  *out_view = &viewer->view;
  return 0;
}

/* Finds the longest start of the path that exists, and gives the rest of it. */
static FusefsId find_anchor(SimRoot *root, const char *path, char **out_rest) {
  g_autofree char *whole = g_canonicalize_filename(path + strspn(path, "/"), "/");
  for (gsize length = strlen(whole);; length--) {
    if (whole[length] != '/' && whole[length] != '\0')
      continue;
    g_autofree char *start = length > 1 ? g_strndup(whole + 1, length - 1) : g_strdup(".");
    FusefsId node = root->disk->backend->locate(root, start, TRUE).node;
    if (node != 0 || length == 0) {
      *out_rest = g_strdup(whole + length + (whole[length] == '/'));
      return node;
    }
  }
}

gboolean sim_disk_break(SimDisk *disk, const SimDiskFault *fault, guint *out_id, GError **error) {
  g_assert(fault->contents != NULL || (fault->root != NULL && fault->path != NULL));
  g_autofree char *rest = NULL;
  FusefsCommand arm = {FUSEFS_ARM};
  arm.at =
      fault->contents ? files_of(fault->contents) : find_anchor(fault->root, fault->path, &rest);
  if (arm.at == 0)
    return sim_fail(error, SIM_ERROR_INVALID, "%s is not on the simulated disk", fault->path);
  arm.path = rest;
  arm.rule = (FusefsRule){.machine = fault->root != NULL ? fault->root->machine : 0,
                          .ops = fault->ops,
                          .skip = fault->skip,
                          .times = fault->times,
                          .effect = {fault->errnum, fault->hang, fault->delay}};
  FusefsReply reply = execute(disk, arm);
  if (reply.errnum != 0)
    return sim_fail_errno(error, reply.errnum, "cannot arm a fault on the disk");
  if (disk->faults == NULL)
    disk->faults = g_hash_table_new(NULL, NULL);
  g_hash_table_insert(disk->faults, GUINT_TO_POINTER(reply.id), GINT_TO_POINTER(fault->hang));
  *out_id = (guint)reply.id;
  return TRUE;
}

gboolean sim_disk_heal(SimDisk *disk, guint id, GError **error) {
  if (disk->faults == NULL || !g_hash_table_remove(disk->faults, GUINT_TO_POINTER(id)))
    return TRUE;
  if (g_hash_table_size(disk->faults) == 0)
    g_clear_pointer(&disk->faults, g_hash_table_unref);
  sim_cond_broadcast(&disk->healed);
  int errnum = execute(disk, (FusefsCommand){FUSEFS_HEAL, .fault = id}).errnum;
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot heal a fault on the disk");
}

gboolean sim_disk_count_strikes(SimDisk *disk, guint id, guint64 *out_count, GError **error) {
  FusefsReply reply = execute(disk, (FusefsCommand){FUSEFS_COUNT, .fault = id});
  *out_count = reply.count;
  return reply.errnum == 0 || sim_fail_errno(error, reply.errnum, "cannot ask about a disk fault");
}

gboolean sim_root_kill_mounts(SimRoot *root, GError **error) {
  root->deaths++;
  root->has_failed_views = TRUE;
  int errnum = execute(root->disk, (FusefsCommand){FUSEFS_KILL_VIEWS, root->machine}).errnum;
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot kill a node's mounts");
}

gboolean sim_root_lose_power(SimRoot *root, GError **error) {
  g_clear_pointer(&root->pins, g_hash_table_unref);
  int errnum = root->disk->backend->unmount_all(root);
  if (errnum == 0)
    errnum = execute(root->disk, (FusefsCommand){FUSEFS_LOSE_POWER, root->machine}).errnum;
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot cut a node's power");
}

void sim_disk_report_mount(SimRoot *root, const char *path, guint view, SimDiskMountFunc func,
                           gpointer data) {
  const GPtrArray *viewed = root->disk->viewed;
  func(root, path, view < viewed->len ? viewed->pdata[view] : NULL, data);
}

gboolean sim_disk_list_mounts(SimDisk *disk, SimDiskMountFunc func, gpointer data, GError **error) {
  int errnum = disk->backend->list_mounts(disk, func, data);
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot read the mount table");
}

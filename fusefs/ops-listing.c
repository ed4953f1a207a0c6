/* The requests that list a directory. An open directory has a listing, made when it is read from
 * its start, so that names which come and go meanwhile cannot make it skip or repeat others. */
#include <unistd.h>

#include "fusefs/request.h"

static GByteArray *listing_of(const struct fuse_file_info *file) {
  return (GByteArray *)(guintptr)file->fh;
}

static void on_opendir(fuse_req_t req, fuse_ino_t id, struct fuse_file_info *file) {
  FusefsRequest dir = fusefs_request(req, id);
  if (!fusefs_admit(&dir, NULL, OP(OPEN), R_OK))
    return;
  file->fh = (guintptr)g_byte_array_new();
  g_hash_table_add(dir.server->listings, listing_of(file));
  if (fuse_reply_open(req, file) != 0)
    g_hash_table_remove(dir.server->listings, listing_of(file));
}

static void append(const FusefsRequest *dir, GByteArray *listing, const char *name,
                   const FusefsNode *node) {
  struct stat attributes = {.st_ino = fusefs_request_id(dir, node), .st_mode = node->mode};
  guint start = listing->len;
  gsize size = fuse_add_direntry(dir->req, NULL, 0, name, NULL, 0);
  g_byte_array_set_size(listing, start + (guint)size);
  fuse_add_direntry(dir->req, (char *)listing->data + start, size, name, &attributes, listing->len);
}

static void fill(const FusefsRequest *dir, GByteArray *listing) {
  const FusefsNode *parent = fusefs_parent(dir->node);
  g_byte_array_set_size(listing, 0);
  append(dir, listing, ".", dir->node);
  append(dir, listing, "..", parent != NULL ? parent : dir->node);
  for (const GList *link = dir->node->dir.entries.head; link != NULL; link = link->next) {
    const FusefsEntry *entry = link->data;
    append(dir, listing, entry->name, entry->node);
  }
}

static void on_readdir(fuse_req_t req, fuse_ino_t id, size_t size, off_t offset,
                       struct fuse_file_info *file) {
  FusefsRequest dir = fusefs_request(req, id);
  GByteArray *listing = listing_of(file);
  if (offset == 0 || listing->len == 0) {
    if (!fusefs_admit(&dir, NULL, OP(LIST), 0))
      return;
    fill(&dir, listing);
  }
  /* The kernel ignores an entry that is cut short, and asks for it again. */
  gsize start = MIN((guint64)offset, listing->len);
  fuse_reply_buf(req, (const char *)listing->data + start, MIN(size, listing->len - start));
}

static void on_releasedir(fuse_req_t req, G_GNUC_UNUSED fuse_ino_t id,
                          struct fuse_file_info *file) {
  g_hash_table_remove(((FusefsServer *)fuse_req_userdata(req))->listings, listing_of(file));
  fuse_reply_err(req, 0);
}

void fusefs_add_listing_ops(struct fuse_lowlevel_ops *ops) {
  ops->opendir = on_opendir;
  ops->readdir = on_readdir;
  ops->releasedir = on_releasedir;
}

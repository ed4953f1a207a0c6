#include <criterion/criterion.h>
#include <errno.h>
#include <stdio.h>

#include "fusefs/file.h"

enum {
  MACHINE = 1,
  OTHER_MACHINE = 2,
};

static FusefsTree *new_tree(void) {
  return fusefs_tree_new((FusefsLimits){.bytes = 10, .inodes = 40});
}

static FusefsNode *make_dir(FusefsTree *tree, FusefsNode *dir, const char *name) {
  FusefsNode *node = NULL;
  cr_assert_eq(fusefs_make(tree, dir, name, &(FusefsSpec){S_IFDIR | 0755}, &node), 0);
  return node;
}

static FusefsNode *make_file(FusefsTree *tree, FusefsNode *dir, const char *name,
                             const char *text) {
  FusefsNode *node = NULL;
  cr_assert_eq(fusefs_file_create(tree, dir, name, &(FusefsSpec){S_IFREG}, MACHINE, &node), 0);
  cr_assert_eq(fusefs_file_replace(tree, node, text, MACHINE), 0);
  return node;
}

static FusefsNode *find(const FusefsNode *dir, const char *name) {
  FusefsNode *node = NULL;
  fusefs_lookup(dir, name, &node);
  return node;
}

static void assert_holds(const FusefsNode *node, const char *expected) {
  g_autofree char *text = fusefs_file_text(node);
  cr_assert_str_eq(text, expected);
}

Test(tree, finds_names_in_a_large_directory_until_the_inode_limit) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *top = fusefs_tree_add_top(tree);
  FusefsNode *dirs[40];
  for (guint i = 0; i < G_N_ELEMENTS(dirs); i++)
    dirs[i] = make_dir(tree, top, (char[]){(char)('A' + i), '\0'});
  for (guint i = 0; i < G_N_ELEMENTS(dirs); i++)
    cr_assert_eq(find(top, (char[]){(char)('A' + i), '\0'}), dirs[i]);
  cr_assert_eq(top->nlink, 42);
  cr_assert_eq(fusefs_make(tree, top, "more", &(FusefsSpec){S_IFSOCK}, NULL), ENOSPC);
  cr_assert_eq(fusefs_rmdir(tree, top, "C"), 0);
  cr_assert_null(find(top, "C"));
  cr_assert_eq(fusefs_make(tree, top, "more", &(FusefsSpec){S_IFSOCK}, NULL), 0);
}

Test(tree, refuses_as_linux_does) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *top = fusefs_tree_add_top(tree);
  FusefsNode *dir = make_dir(tree, top, "dir");
  FusefsNode *file = make_file(tree, dir, "file", "");
  g_autofree char *long_name = g_strnfill(NAME_MAX + 1, 'x');
  FusefsSpec spec = {S_IFDIR};
  cr_assert_eq(fusefs_make(tree, top, "dir", &spec, NULL), EEXIST);
  cr_assert_eq(fusefs_make(tree, file, "x", &spec, NULL), ENOTDIR);
  cr_assert_eq(fusefs_make(tree, top, long_name, &spec, NULL), ENAMETOOLONG);
  cr_assert_eq(fusefs_rmdir(tree, top, "dir"), ENOTEMPTY);
  cr_assert_eq(fusefs_rmdir(tree, dir, "file"), ENOTDIR);
  cr_assert_eq(fusefs_unlink(tree, top, "dir"), EISDIR);
  cr_assert_eq(fusefs_link(tree, dir, top, "again"), EPERM);
  cr_assert_eq(fusefs_rename(tree, top, "dir", dir, "inside", 0), EINVAL);
  cr_assert_eq(fusefs_rename(tree, dir, "file", top, "dir", RENAME_NOREPLACE), EEXIST);
  cr_assert_eq(fusefs_rename(tree, dir, "file", top, "none", RENAME_EXCHANGE), ENOENT);
}

Test(tree, renames_replace_and_exchange) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *top = fusefs_tree_add_top(tree);
  FusefsNode *from = make_dir(tree, top, "from");
  FusefsNode *dir = make_dir(tree, from, "dir");
  FusefsNode *file = make_file(tree, top, "new", "new");
  make_file(tree, top, "old", "older");
  cr_assert_eq(fusefs_rename(tree, top, "new", top, "old", 0), 0);
  cr_assert(find(top, "old") == file && find(top, "new") == NULL);
  cr_assert_eq(tree->used.bytes, 3);

  cr_assert_eq(fusefs_rename(tree, from, "dir", top, "old", RENAME_EXCHANGE), 0);
  cr_assert(find(top, "old") == dir && find(from, "dir") == file);
  cr_assert(top->nlink == 4 && from->nlink == 2);
}

Test(tree, a_file_lives_while_it_has_a_name_or_a_reference) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *top = fusefs_tree_add_top(tree);
  FusefsNode *file = make_file(tree, top, "first", "0123456789");
  guint32 ino = file->ino;
  cr_assert_eq(fusefs_link(tree, file, top, "second"), 0);
  cr_assert_eq(fusefs_unlink(tree, top, "first"), 0);
  cr_assert(file->nlink == 1 && tree->used.bytes == 10);

  file->refs++;
  cr_assert_eq(fusefs_unlink(tree, top, "second"), 0);
  assert_holds(file, "0123456789");
  cr_assert_eq(tree->used.bytes, 0);
  cr_assert_eq(fusefs_file_resize(tree, file, 11, MACHINE), ENOSPC);
  fusefs_tree_unref(tree, file, 1);
  cr_assert_null(fusefs_tree_node(tree, ino));
  cr_assert_eq(tree->removed_bytes, 0);
}

Test(tree, clears_a_directory) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *top = fusefs_tree_add_top(tree);
  make_file(tree, make_dir(tree, make_dir(tree, top, "a"), "b"), "file", "text");
  make_file(tree, top, "file", "text");
  fusefs_clear(tree, top);
  cr_assert(tree->used.bytes == 0 && tree->used.inodes == 0 && top->nlink == 2);
}

Test(file, fills_holes_and_writes_nothing_past_the_limit) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *file = make_file(tree, fusefs_tree_add_top(tree), "file", "abcd");
  cr_assert_eq(fusefs_file_resize(tree, file, 2, MACHINE), 0);
  cr_assert_eq(fusefs_file_write(tree, file, 4, "ef", 2, MACHINE), 0);
  cr_assert_eq(fusefs_file_write(tree, file, 5, "123456", 6, MACHINE), ENOSPC);
  cr_assert_eq(fusefs_file_write(tree, file, G_MAXUINT64, "1", 1, MACHINE), EFBIG);
  cr_assert_eq(file->file.size, 6);
  cr_assert_arr_eq(file->file.bytes, "ab\0\0ef", 6);
}

Test(file, a_power_loss_drops_only_what_that_machine_left_unsynced) {
  g_autoptr(FusefsTree) tree = new_tree();
  FusefsNode *top = fusefs_tree_add_top(tree);
  FusefsNode *changed = make_file(tree, top, "changed", "old");
  fusefs_file_sync(changed);
  fusefs_file_replace(tree, changed, "newer", MACHINE);
  fusefs_link(tree, make_file(tree, top, "new", "x"), top, "alias");
  FusefsNode *others = make_file(tree, top, "others", "");
  fusefs_file_replace(tree, others, "kept", OTHER_MACHINE);

  fusefs_lose_power(tree, MACHINE);
  assert_holds(changed, "old");
  assert_holds(others, "kept");
  cr_assert(find(top, "new") == NULL && find(top, "alias") == NULL);
  cr_assert_eq(tree->used.bytes, 7);
}

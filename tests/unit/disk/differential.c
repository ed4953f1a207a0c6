/* The same seeded operations give the same results in memory, on FUSE and on tmpfs. For a longer
 * search, set STAGESIM_TEST_SEEDS. */
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/syscall.h"
#include "operation.h"
#include "support/sandboxed.h"

enum {
  SEEDS = 40,
  OPERATIONS = 300,
};

typedef struct {
  guint32 seed;
  gboolean plain;
  GPtrArray *lines; /* One for each operation. */
} Attempt;

static void record(Attempt *attempt, const Operation *op, int errnum, const GString *found) {
  g_autofree char *what = operation_describe(op);
  g_ptr_array_add(
      attempt->lines,
      g_strdup_printf("%s: %s %s", what, errnum ? strerrorname_np(errnum) : "ok", found->str));
}

static void play_on_disk(Rig *rig) {
  Attempt *attempt = rig->data;
  g_autoptr(GRand) rand = g_rand_new_with_seed(attempt->seed);
  DiskState state = {0};
  for (guint i = 0; i < OPERATIONS; i++) {
    Operation op = operation_choose(rand, attempt->plain);
    g_autoptr(GString) found = g_string_new(NULL);
    int errnum = operation_on_disk(&op, rig, &state, found);
    if (!attempt->plain)
      g_string_append_printf(found, " at %" G_GINT64_FORMAT, sim_now(rig->sched));
    record(attempt, &op, errnum, found);
  }
  g_queue_clear(&state.faults);
  g_ptr_array_add(attempt->lines, rig_mounts(rig));
  g_assert_true(sim_root_lose_power(rig->roots[0], NULL) &&
                sim_root_lose_power(rig->roots[1], NULL));
  assert_text(rig_mounts(rig), "");
}

static void play_on_tmpfs(Attempt *attempt) {
  g_auto(SimFd) old_root = open("/", O_PATH);
  g_assert_cmpint(mount("tmpfs", "/dev", "tmpfs", 0, NULL) || chdir("/dev") || mkdir("0", 0755) ||
                      mkdir("1", 0755) || mkdir("dir", 0755) || mknod("file", S_IFREG, 0) ||
                      mkdir("node", 0755) || chroot("node"),
                  ==, 0);
  g_autoptr(GRand) rand = g_rand_new_with_seed(attempt->seed);
  g_auto(SimFd) pin = -1;
  for (guint i = 0; i < OPERATIONS; i++) {
    Operation op = operation_choose(rand, TRUE);
    g_autoptr(GString) found = g_string_new(NULL);
    record(attempt, &op, operation_on_kernel(&op, &pin, found), found);
  }
  g_assert_cmpint(fchdir(old_root) || chroot(".") || umount2("/dev", MNT_DETACH), ==, 0);
}

static gboolean agree(const Attempt *memory, const Attempt *other, const char *name) {
  for (guint i = 0; i < other->lines->len; i++) {
    if (strcmp(memory->lines->pdata[i], other->lines->pdata[i]) == 0)
      continue;
    g_printerr("Seed %u, after these that succeeded:\n", memory->seed);
    for (guint before = 0; before < i; before++)
      if (strstr(memory->lines->pdata[before], ": ok") != NULL)
        g_printerr("  %s\n", (char *)memory->lines->pdata[before]);
    g_printerr("memory: %s\n%s: %s\n", (char *)memory->lines->pdata[i], name,
               (char *)other->lines->pdata[i]);
    return FALSE;
  }
  return TRUE;
}

static int compare(SimFuseLink *link, gpointer data) {
  g_autoptr(GPtrArray) fuse_lines = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) tmpfs_lines = g_ptr_array_new_with_free_func(g_free);
  const Attempt *memory = data;
  Attempt fuse = {memory->seed, memory->plain, fuse_lines};
  Attempt tmpfs = {memory->seed, memory->plain, tmpfs_lines};
  rig_run(link, SIM_CLOCK_VIRTUAL, play_on_disk, &fuse);
  if (memory->plain)
    play_on_tmpfs(&tmpfs);
  return agree(memory, &tmpfs, "tmpfs") && agree(memory, &fuse, "FUSE") ? 0 : 1;
}

/* Runs the trials, and checks that they were varied enough to give each of `outcomes`. */
static void try_seeds(gboolean plain, const char *const *outcomes) {
  const char *asked = g_getenv("STAGESIM_TEST_SEEDS");
  guint32 seeds = MAX(SEEDS, asked != NULL ? (guint32)g_ascii_strtoull(asked, NULL, 10) : 0);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint32 seed = 0; seed < seeds; seed++) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Attempt memory = {seed, plain, lines};
    rig_run(NULL, SIM_CLOCK_VIRTUAL, play_on_disk, &memory);
    test_run_sandboxed(&(SimSandboxOptions){0}, compare, &memory);
    for (guint i = 0; i < lines->len; i++)
      for (const char *const *outcome = outcomes; *outcome != NULL; outcome++)
        if (strstr(lines->pdata[i], *outcome) != NULL)
          g_hash_table_add(seen, (gpointer)*outcome);
  }
  for (const char *const *outcome = outcomes; *outcome != NULL; outcome++)
    cr_expect(g_hash_table_contains(seen, *outcome), "no operation gave %s", *outcome);
}

Test(differential, both_disks_behave_like_tmpfs) {
  try_seeds(TRUE, (const char *const[]){"ok mounted", "ok symlink", "EBUSY", "EEXIST", "EINVAL",
                                        "EISDIR", "ELOOP", "ENOENT", "ENOTDIR", "ENOTEMPTY",
                                        "EROFS", "EXDEV", NULL});
}

Test(differential, both_disks_agree_under_faults_and_power_loss) {
  try_seeds(FALSE, (const char *const[]){"EIO", "ESTALE", "ENOSPC", "ENOTCONN", "at 2000000",
                                         "lost writes", NULL});
}

#include <criterion/criterion.h>
#include <errno.h>

#include "fusefs/fs.h"

#define OP(name) (1U << FUSEFS_OP_##name)

static FusefsId add_local(Fusefs *fs, guint machine) {
  return fusefs_execute(fs, &(FusefsCommand){FUSEFS_ADD_LOCAL, machine}).id;
}

static guint arm(Fusefs *fs, FusefsId at, const char *path, FusefsRule rule) {
  rule.ops = rule.ops != 0 ? rule.ops : FUSEFS_ALL_OPS;
  FusefsCommand command = {FUSEFS_ARM, .at = at, .rule = rule, .path = path};
  return (guint)fusefs_execute(fs, &command).id;
}

static FusefsStrike strike(Fusefs *fs, FusefsId at, const char *name, FusefsAttempt attempt) {
  FusefsCommand command = {FUSEFS_CHECK, .at = at, .attempt = attempt, .path = name};
  return fusefs_execute(fs, &command).strike;
}

static int attempt(Fusefs *fs, FusefsId at, const char *name, guint ops) {
  return strike(fs, at, name, (FusefsAttempt){ops}).effect.errnum;
}

static Fusefs *new_fs(void) {
  return fusefs_new((FusefsLimits){100, 100});
}

Test(fault, strikes_its_path_and_operations_until_healed) {
  g_autoptr(Fusefs) fs = new_fs();
  FusefsId top = add_local(fs, 1);
  guint fault = arm(fs, top, "a", (FusefsRule){.ops = OP(MKDIR), .effect.errnum = EIO});
  cr_assert_eq(attempt(fs, top, "a", OP(MKDIR)), EIO);
  cr_assert_eq(attempt(fs, top, "a/b", OP(MKDIR)), EIO);
  cr_assert_eq(attempt(fs, top, "ab", OP(MKDIR)), 0);
  cr_assert_eq(attempt(fs, top, NULL, OP(MKDIR)), 0);
  cr_assert_eq(attempt(fs, top, "a", OP(STAT)), 0);
  cr_assert_eq(attempt(fs, add_local(fs, 2), "a", OP(MKDIR)), 0);
  fusefs_execute(fs, &(FusefsCommand){FUSEFS_HEAL, .fault = fault});
  cr_assert_eq(attempt(fs, top, "a", OP(MKDIR)), 0);
}

Test(fault, counts_only_what_it_matches) {
  g_autoptr(Fusefs) fs = new_fs();
  FusefsId top = add_local(fs, 1);
  arm(fs, top, "a", (FusefsRule){.skip = 1, .times = 2, .effect.errnum = EIO});
  const int expected[] = {0, EIO, EIO, 0, 0};
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    cr_assert_eq(attempt(fs, top, "b", OP(STAT)), 0);
    cr_assert_eq(attempt(fs, top, "a", OP(STAT)), expected[i], "attempt %u", i);
  }
}

Test(fault, takes_turns_with_later_faults) {
  g_autoptr(Fusefs) fs = new_fs();
  FusefsId top = add_local(fs, 1);
  guint slow = arm(fs, top, NULL, (FusefsRule){.effect.delay = 5});
  arm(fs, top, NULL, (FusefsRule){.effect.errnum = EIO});
  FusefsStrike first = strike(fs, top, NULL, (FusefsAttempt){OP(READ)});
  cr_assert(first.fault == slow && first.effect.delay == 5);
  cr_assert_eq(strike(fs, top, NULL, (FusefsAttempt){OP(READ), .after = slow}).effect.errnum, EIO);
  cr_assert_eq(strike(fs, top, NULL, (FusefsAttempt){OP(SYNC), .met = OP(WRITE)}).fault, 0);
}

Test(fault, fails_a_lookup_only_if_it_has_every_operation) {
  g_autoptr(Fusefs) fs = new_fs();
  FusefsId top = add_local(fs, 1);
  arm(fs, top, "some", (FusefsRule){.ops = OP(STAT), .effect.errnum = EIO});
  arm(fs, top, "all", (FusefsRule){.effect.errnum = EIO});
  cr_assert_eq(attempt(fs, top, "some", 0), 0);
  cr_assert_eq(attempt(fs, top, "all", 0), EIO);
}

Test(fault, can_strike_or_kill_one_machines_view) {
  g_autoptr(Fusefs) fs = new_fs();
  FusefsId own = add_local(fs, 2);
  FusefsId top = fusefs_execute(fs, &(FusefsCommand){FUSEFS_ADD_TOP}).id;
  FusefsId first = fusefs_execute(fs, &(FusefsCommand){FUSEFS_ADD_VIEW, 1, top}).id;
  FusefsId second = fusefs_execute(fs, &(FusefsCommand){FUSEFS_ADD_VIEW, 2, top}).id;
  arm(fs, top, NULL, (FusefsRule){.machine = 1, .effect.errnum = ESTALE});
  cr_assert_eq(attempt(fs, first, NULL, OP(STAT)), ESTALE);
  cr_assert_eq(attempt(fs, second, NULL, OP(STAT)), 0);

  fusefs_execute(fs, &(FusefsCommand){FUSEFS_KILL_VIEWS, 2});
  cr_assert_eq(attempt(fs, first, NULL, OP(STAT)), ESTALE);
  cr_assert_eq(attempt(fs, second, NULL, OP(STAT)), ENOTCONN);
  cr_assert_eq(attempt(fs, own, NULL, OP(STAT)), 0);
}

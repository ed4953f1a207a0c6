#include "systems/nomad/real/names.h"

#include <criterion/criterion.h>

Test(names, only_plain_names_reach_nomad) {
  g_autofree char *plain = nomad_real_name("web-1_A", "job", 3);
  cr_assert_str_eq(plain, "web-1_A");

  g_autofree char *long_name = g_strnfill(65, 'x');
  const char *others[] = {"", "${node.unique.id}", "a\"b", "a b", "..", "é", "job+3", long_name};
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
    g_autofree char *name = nomad_real_name(others[i], "job", 3);
    cr_assert_str_eq(name, "job+3");
  }
}

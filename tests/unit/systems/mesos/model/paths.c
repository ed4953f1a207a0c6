#include <criterion/criterion.h>

#include "systems/mesos/model/paths.h"

static char *encode(const char *id) {
  g_autofree char *path = mesos_path("", id, "");
  return g_strdup(path + strlen("/"));
}

static void assert_encodes(const char *id, const char *expected) {
  g_autofree char *name = encode(id);
  cr_assert_str_eq(name, expected);
}

Test(mesos_paths, reserved_bytes_are_escaped_in_upper_case) {
  assert_encodes("zone/a:b c", "zone%2Fa%3Ab%20c");
  assert_encodes("`$&+,/:;=?@\"<>#%{}|\\^~[]",
                 "%60%24%26%2B%2C%2F%3A%3B%3D%3F%40%22%3C%3E%23%25%7B%7D%7C%5C%5E%7E%5B%5D");
  assert_encodes("\t\xC3\xA9", "%09%C3%A9");
}

Test(mesos_paths, other_bytes_are_kept) {
  assert_encodes("Vol-1_a.b!*'()\x7F", "Vol-1_a.b!*'()\x7F");
}

Test(mesos_paths, every_byte_survives_the_round_trip) {
  char id[256] = {0};
  for (int byte = 1; byte < 256; byte++)
    id[byte - 1] = (char)byte;
  g_autofree char *name = encode(id);
  g_autofree char *decoded = mesos_path_decode(name);
  cr_assert_null(strchr(name, '/'));
  cr_assert_str_eq(decoded, id);
}

Test(mesos_paths, decoding_reads_plus_as_a_space) {
  g_autofree char *id = mesos_path_decode("a+b%2bc");
  cr_assert_str_eq(id, "a b+c");
}

Test(mesos_paths, a_bad_escape_is_no_id) {
  cr_assert_null(mesos_path_decode("100%"));
  cr_assert_null(mesos_path_decode("%zz"));
}

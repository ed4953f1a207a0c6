#include "base/text.h"

#include <criterion/criterion.h>

Test(text, spells_out_what_would_act_on_a_display) {
  const char *const cases[][2] = {
      {"naïve 数据 🙂", "naïve 数据 🙂"},
      {"\033[2J\a", "\\x1b[2J\\x07"},
      {"a\r\nb\tc\x7f", "a\\r\\nb\\tc\\x7f"},
      {"\xc2\x9bm", "\\u009bm"},
      {"\xe2\x80\xa8|\xef\xbf\xbf", "\\u2028|\\uffff"},
      {"\xff\xc0\x80|\xed\xa0\x80|\xe6\x95", "\\xff\\xc0\\x80|\\xed\\xa0\\x80|\\xe6\\x95"},
      {"##[error]x", "##\\x5berror]x"},
      {NULL, ""},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *plain = sim_text_plain(cases[i][0]);
    cr_expect_str_eq(plain, cases[i][1]);
  }
}

Test(text, a_change_of_writing_direction_is_a_control) {
  cr_assert(sim_text_is_control(0x202e));
  cr_assert(sim_text_is_control(0x2067));
  cr_assert_not(sim_text_is_control(0x5d0));
}

Test(text, lines_keep_only_their_newlines) {
  g_autofree char *plain = sim_text_plain_lines("a\r\nb");
  cr_assert_str_eq(plain, "a\\r\nb");
}

Test(text, any_bytes_become_valid_and_stay_as_they_are_the_second_time) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 2000; round++) {
    char bytes[12] = {0};
    for (guint i = 0; i + 1 < sizeof bytes; i++)
      bytes[i] = (char)g_rand_int_range(random, 1, 256);
    g_autofree char *plain = sim_text_plain(bytes);
    cr_assert(g_utf8_validate(plain, -1, NULL));
    for (const char *at = plain; *at != '\0'; at = g_utf8_next_char(at))
      cr_assert_not(g_unichar_iscntrl(g_utf8_get_char(at)));
    g_autofree char *again = sim_text_plain(plain);
    cr_assert_str_eq(again, plain);
  }
}

Test(text, width_counts_columns) {
  const char *text = "a数e\xcc\x81";
  cr_assert_eq(sim_text_width(text, strlen(text)), 4);
  cr_assert_eq(sim_text_fit(text, 2), 1);
  cr_assert_eq(sim_text_fit(text, 3), 4);
  cr_assert_eq(sim_text_fit(text, 4), strlen(text));
}

#include "report/terminal_writer.h"

#include "sample.h"

Test(writer, wraps_words_to_where_they_began) {
  g_autoptr(GString) out = g_string_new(NULL);
  SimTerminalWriter writer = {.out = out};
  g_autofree char *word = g_strnfill(92, 'x');
  g_autofree char *text = g_strdup_printf("%s abc def  ghi ", word);
  sim_terminal_tab(&writer, 4);
  sim_terminal_words(&writer, SIM_STYLE_PLAIN, text);
  g_autofree char *expected = g_strdup_printf("    %s abc\n    def  ghi", word);
  cr_assert_str_eq(out->str, expected);
}

Test(writer, cuts_endless_text_short) {
  g_autoptr(GString) out = g_string_new(NULL);
  SimTerminalWriter writer = {.out = out};
  g_autofree char *text = g_strnfill(100000, 'x');
  sim_terminal_words(&writer, SIM_STYLE_PLAIN, text);
  cr_assert_lt(out->len, 1000);
  cr_assert(g_str_has_suffix(out->str, "x…"));
}

Test(writer, never_begins_a_line_with_a_workflow_command) {
  g_autoptr(GString) out = g_string_new(NULL);
  SimTerminalWriter writer = {.out = out};
  sim_terminal_tab(&writer, 2);
  sim_terminal_words(&writer, SIM_STYLE_PLAIN, "::error::one ::two");
  cr_assert_str_eq(out->str, "  \\::error::one ::two");
}

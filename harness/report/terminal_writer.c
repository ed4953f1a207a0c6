#include "report/terminal_writer.h"

#include "base/text.h"

enum {
  LONGEST_TEXT = 8 * SIM_PAGE_WIDTH,
};

static const char *const style_codes[] = {
    [SIM_STYLE_BOLD] = "1",    [SIM_STYLE_FAINT] = "2",    [SIM_STYLE_GOOD] = "32",
    [SIM_STYLE_BAD] = "1;31",  [SIM_STYLE_WARNING] = "33", [SIM_STYLE_KNOWN] = "1;35",
    [SIM_STYLE_VOLUME] = "36",
};

static void skip(SimTerminalWriter *writer, guint blanks) {
  writer->column += blanks;
  writer->owed += blanks;
}

static void write_plain(SimTerminalWriter *writer, SimTextStyle style, const char *text,
                        gsize length) {
  if (length == 0)
    return;
  gboolean opens_line = writer->column == writer->owed;
  for (; writer->owed > 0; writer->owed--)
    g_string_append_c(writer->out, ' ');

  gboolean styled = writer->colour && style != SIM_STYLE_PLAIN;
  if (styled)
    g_string_append_printf(writer->out, "\033[%sm", style_codes[style]);
  /* GitHub's runner takes a line that begins with "::" for a command, however it is indented. */
  if (opens_line && strstr(text, "::") != NULL) {
    const char *first = text;
    while (g_unichar_isspace(g_utf8_get_char(first)))
      first = g_utf8_next_char(first);
    if (g_str_has_prefix(first, "::")) {
      g_string_append_c(writer->out, '\\');
      writer->column++;
    }
  }
  g_string_append_len(writer->out, text, (gssize)length);
  if (styled)
    g_string_append(writer->out, "\033[m");
  writer->column += sim_text_width(text, length);
}

/* Leaves a blank, or goes to the next line if the text would not fit after it. */
static void make_room(SimTerminalWriter *writer, const char *text, gsize length) {
  guint gap = writer->owed == 0 && writer->column > 0 ? 1 : 0;
  guint hang = writer->hang;
  if (writer->column <= hang ||
      writer->column + gap + sim_text_width(text, length) <= SIM_PAGE_WIDTH) {
    skip(writer, gap);
    return;
  }
  sim_terminal_end_line(writer);
  sim_terminal_tab(writer, hang);
}

static char *plain_and_short(const char *text) {
  g_autofree char *plain = sim_text_plain(text);
  gsize kept = sim_text_fit(plain, LONGEST_TEXT);
  return g_strdup_printf("%.*s%s", (int)kept, plain, plain[kept] != '\0' ? "…" : "");
}

void sim_terminal_put(SimTerminalWriter *writer, SimTextStyle style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *plain = sim_text_plain(text);
  write_plain(writer, style, plain, strlen(plain));
}

void sim_terminal_phrase(SimTerminalWriter *writer, SimTextStyle style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *plain = plain_and_short(text);
  make_room(writer, plain, strlen(plain));
  write_plain(writer, style, plain, strlen(plain));
}

void sim_terminal_words(SimTerminalWriter *writer, SimTextStyle style, const char *text) {
  g_autofree char *plain = plain_and_short(text);
  for (const char *rest = plain + strspn(plain, " "); *rest != '\0'; rest += strspn(rest, " ")) {
    gsize word = strcspn(rest, " ");
    make_room(writer, rest, word);
    /* As many words as fit go out together, so that they share one colour code. */
    gsize length = sim_text_fit(rest, SIM_PAGE_WIDTH - MIN(writer->column, SIM_PAGE_WIDTH));
    while (length > word && (rest[length - 1] == ' ' || (rest[length] != ' ' && rest[length] != 0)))
      length--;
    length = MAX(length, word);
    write_plain(writer, style, rest, length);
    rest += length;
  }
}

void sim_terminal_tab(SimTerminalWriter *writer, guint column) {
  if (column > writer->column || writer->column == writer->owed)
    skip(writer, column - MIN(column, writer->column));
  else
    skip(writer, 2);
  writer->hang = MIN(writer->column, SIM_PAGE_WIDTH / 2);
}

void sim_terminal_end_line(SimTerminalWriter *writer) {
  g_string_append_c(writer->out, '\n');
  writer->column = writer->owed = writer->hang = 0;
}

void sim_terminal_blank_line(SimTerminalWriter *writer) {
  const GString *out = writer->out;
  if (out->len < 2 || !g_str_equal(out->str + out->len - 2, "\n\n"))
    sim_terminal_end_line(writer);
}

void sim_terminal_heading(SimTerminalWriter *writer, const char *title) {
  sim_terminal_blank_line(writer);
  sim_terminal_tab(writer, 2);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "%s", title);
  sim_terminal_end_line(writer);
}

guint sim_terminal_measure(const char *text) {
  g_autofree char *plain = sim_text_plain(text);
  return sim_text_width(plain, strlen(plain));
}

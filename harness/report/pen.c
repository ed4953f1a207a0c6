#include "report/pen.h"

#include "report/text.h"

enum {
  LONGEST_TEXT = 8 * SIM_PAGE_WIDTH,
};

static const char *const ink_codes[] = {
    [SIM_INK_BOLD] = "1",    [SIM_INK_FAINT] = "2",    [SIM_INK_GOOD] = "32",
    [SIM_INK_BAD] = "1;31",  [SIM_INK_WARNING] = "33", [SIM_INK_KNOWN] = "1;35",
    [SIM_INK_VOLUME] = "36",
};

static void skip(SimPen *pen, guint blanks) {
  pen->column += blanks;
  pen->owed += blanks;
}

static void write_plain(SimPen *pen, SimInk ink, const char *text, gsize length) {
  if (length == 0)
    return;
  gboolean opens_line = pen->column == pen->owed;
  for (; pen->owed > 0; pen->owed--)
    g_string_append_c(pen->out, ' ');

  gboolean inked = pen->colour && ink != SIM_INK_PLAIN;
  if (inked)
    g_string_append_printf(pen->out, "\033[%sm", ink_codes[ink]);
  /* GitHub's runner takes a line that begins with "::" for a command, however it is indented. */
  if (opens_line && strstr(text, "::") != NULL) {
    const char *first = text;
    while (g_unichar_isspace(g_utf8_get_char(first)))
      first = g_utf8_next_char(first);
    if (g_str_has_prefix(first, "::")) {
      g_string_append_c(pen->out, '\\');
      pen->column++;
    }
  }
  g_string_append_len(pen->out, text, (gssize)length);
  if (inked)
    g_string_append(pen->out, "\033[m");
  pen->column += sim_text_width(text, length);
}

/* Leaves a blank, or goes to the next line if the text would not fit after it. */
static void make_room(SimPen *pen, const char *text, gsize length) {
  guint gap = pen->owed == 0 && pen->column > 0 ? 1 : 0;
  guint hang = pen->hang;
  if (pen->column <= hang || pen->column + gap + sim_text_width(text, length) <= SIM_PAGE_WIDTH) {
    skip(pen, gap);
    return;
  }
  sim_pen_end_line(pen);
  sim_pen_tab(pen, hang);
}

static char *plain_and_short(const char *text) {
  g_autofree char *plain = sim_text_plain(text);
  gsize kept = sim_text_fit(plain, LONGEST_TEXT);
  return g_strdup_printf("%.*s%s", (int)kept, plain, plain[kept] != '\0' ? "…" : "");
}

void sim_pen_put(SimPen *pen, SimInk ink, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *plain = sim_text_plain(text);
  write_plain(pen, ink, plain, strlen(plain));
}

void sim_pen_phrase(SimPen *pen, SimInk ink, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *plain = plain_and_short(text);
  make_room(pen, plain, strlen(plain));
  write_plain(pen, ink, plain, strlen(plain));
}

void sim_pen_words(SimPen *pen, SimInk ink, const char *text) {
  g_autofree char *plain = plain_and_short(text);
  for (const char *rest = plain + strspn(plain, " "); *rest != '\0'; rest += strspn(rest, " ")) {
    gsize word = strcspn(rest, " ");
    make_room(pen, rest, word);
    /* As many words as fit go out together, so that they share one colour code. */
    gsize length = sim_text_fit(rest, SIM_PAGE_WIDTH - MIN(pen->column, SIM_PAGE_WIDTH));
    while (length > word && (rest[length - 1] == ' ' || (rest[length] != ' ' && rest[length] != 0)))
      length--;
    length = MAX(length, word);
    write_plain(pen, ink, rest, length);
    rest += length;
  }
}

void sim_pen_tab(SimPen *pen, guint column) {
  if (column > pen->column || pen->column == pen->owed)
    skip(pen, column - MIN(column, pen->column));
  else
    skip(pen, 2);
  pen->hang = MIN(pen->column, SIM_PAGE_WIDTH / 2);
}

void sim_pen_end_line(SimPen *pen) {
  g_string_append_c(pen->out, '\n');
  pen->column = pen->owed = pen->hang = 0;
}

void sim_pen_blank_line(SimPen *pen) {
  const GString *out = pen->out;
  if (out->len < 2 || !g_str_equal(out->str + out->len - 2, "\n\n"))
    sim_pen_end_line(pen);
}

void sim_pen_heading(SimPen *pen, const char *title) {
  sim_pen_blank_line(pen);
  sim_pen_tab(pen, 2);
  sim_pen_put(pen, SIM_INK_BOLD, "%s", title);
  sim_pen_end_line(pen);
}

guint sim_pen_measure(const char *text) {
  g_autofree char *plain = sim_text_plain(text);
  return sim_text_width(plain, strlen(plain));
}

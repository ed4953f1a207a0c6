#include "base/text.h"

gboolean sim_is_control(gunichar c) {
  gboolean reorders_text = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || reorders_text;
}

gboolean sim_text_is_control(gunichar c) {
  return sim_is_control(c) || c == 0xfffe || c == 0xffff;
}

static void spell_out(GString *out, gunichar c) {
  if (c == '\n')
    g_string_append(out, "\\n");
  else if (c == '\r')
    g_string_append(out, "\\r");
  else if (c == '\t')
    g_string_append(out, "\\t");
  else
    g_string_append_printf(out, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
}

/* GitHub's runner obeys "##[command]" wherever it stands in a line of a job's output. */
static gboolean opens_runner_command(const GString *out, gunichar c) {
  return c == '[' && out->len >= 2 && memcmp(out->str + out->len - 2, "##", 2) == 0;
}

static void append(GString *out, const char *text, gboolean keep_newlines) {
  while (text != NULL && *text != '\0') {
    gunichar c = g_utf8_get_char_validated(text, -1);
    if (!g_unichar_validate(c)) {
      g_string_append_printf(out, "\\x%02x", (guchar)*text++);
      continue;
    }
    if ((sim_text_is_control(c) && !(c == '\n' && keep_newlines)) || opens_runner_command(out, c))
      spell_out(out, c);
    else
      g_string_append_unichar(out, c);
    text = g_utf8_next_char(text);
  }
}

char *sim_text_plain(const char *text) {
  GString *plain = g_string_new(NULL);
  append(plain, text, FALSE);
  return g_string_free(plain, FALSE);
}

char *sim_text_plain_lines(const char *text) {
  GString *plain = g_string_new(NULL);
  append(plain, text, TRUE);
  return g_string_free(plain, FALSE);
}

static guint width_of(const char *character) {
  gunichar c = g_utf8_get_char(character);
  if (c < 0x80)
    return 1;
  if (g_unichar_iszerowidth(c))
    return 0;
  return g_unichar_iswide(c) ? 2 : 1;
}

guint sim_text_width(const char *text, gsize length) {
  guint width = 0;
  for (const char *at = text; at < text + length; at = g_utf8_next_char(at))
    width += width_of(at);
  return width;
}

gsize sim_text_fit(const char *text, guint columns) {
  const char *at = text;
  for (guint width = 0; *at != '\0'; at = g_utf8_next_char(at)) {
    width += width_of(at);
    if (width > columns)
      break;
  }
  return (gsize)(at - text);
}

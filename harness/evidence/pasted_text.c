#include "evidence/pasted_text.h"

#include "base/encoding.h"

/* Returns what follows the sequence that sets a colour or clears a line. */
static const char *skip_escape(const char *at) {
  at += strlen("\033[");
  at += strspn(at, "0123456789;?");
  return g_ascii_isalpha(*at) ? at + 1 : at;
}

static void append_plain(GString *line, gunichar c) {
  GUnicodeType type = g_unichar_type(c);
  if (type == G_UNICODE_SPACE_SEPARATOR)
    g_string_append_c(line, ' ');
  else if (type == G_UNICODE_DASH_PUNCTUATION || c == 0x2212)
    g_string_append_c(line, '-');
  else if (type != G_UNICODE_FORMAT)
    g_string_append_unichar(line, c);
}

static GStrv split_lines(const char *text) {
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
  g_autoptr(GString) line = g_string_new(NULL);
  for (const char *at = text; *at != '\0';) {
    if (at[0] == '\033' && at[1] == '[') {
      at = skip_escape(at);
    } else if (*at == '\n' || *at == '\r') {
      g_strv_builder_add(lines, g_strchomp(line->str));
      g_string_truncate(line, 0);
      gsize returns = strspn(at, "\r");
      at += at[returns] == '\n' ? returns + 1 : 1;
    } else {
      append_plain(line, g_utf8_get_char(at));
      at = g_utf8_next_char(at);
    }
  }
  g_strv_builder_add(lines, g_strchomp(line->str));
  return g_strv_builder_end(lines);
}

GStrv sim_pasted_lines(const char *bytes, gsize len) {
  const char *encoding = sim_wide_encoding(bytes, len);
  g_autofree char *converted = NULL;
  if (encoding != NULL)
    bytes = converted = g_convert(bytes, (gssize)len, "UTF-8", encoding, NULL, &len, NULL);
  if (bytes == NULL || memchr(bytes, '\0', len) != NULL)
    return NULL;
  /* A path can hold any bytes. */
  g_autofree char *text = g_utf8_make_valid(bytes, (gssize)len);
  return split_lines(text);
}

#include "base/lookalike.h"

static const SimLookalike lookalikes[] = {
    {0x00a0, 0x00a0, ' ', "a no-break space"},
    {0x00ad, 0x00ad, 0, "a soft hyphen"},
    {0x00b4, 0x00b4, '\'', "an acute accent"},
    {0x034f, 0x034f, 0, "an invisible character"},
    {0x061c, 0x061c, 0, "a direction mark"},
    {0x1680, 0x1680, ' ', "a typographic space"},
    {0x180e, 0x180e, 0, "an invisible character"},
    {0x2000, 0x200a, ' ', "a typographic space"},
    {0x200b, 0x200b, 0, "a zero-width space"},
    {0x200c, 0x200d, 0, "a zero-width joining mark"},
    {0x200e, 0x200f, 0, "a direction mark"},
    {0x2010, 0x2012, '-', "a typographic hyphen"},
    {0x2013, 0x2013, '-', "an en dash"},
    {0x2014, 0x2015, '-', "an em dash"},
    {0x2018, 0x201b, '\'', "a curly quote"},
    {0x201c, 0x201f, '"', "a curly quote"},
    {0x2022, 0x2022, '-', "a bullet"},
    {0x202a, 0x202e, 0, "a direction mark"},
    {0x202f, 0x202f, ' ', "a narrow no-break space"},
    {0x2032, 0x2032, '\'', "a prime"},
    {0x2033, 0x2033, '"', "a double prime"},
    {0x205f, 0x205f, ' ', "a typographic space"},
    {0x2060, 0x2064, 0, "an invisible character"},
    {0x2066, 0x2069, 0, "a direction mark"},
    {0x2212, 0x2212, '-', "a minus sign"},
    {0x3000, 0x3000, ' ', "an ideographic space"},
    {0xfeff, 0xfeff, 0, "a byte order mark"},
    {0xff02, 0xff02, '"', "a full-width quote"},
    {0xff0c, 0xff0c, ',', "a full-width comma"},
    {0xff0d, 0xff0d, '-', "a full-width hyphen"},
    {0xff1a, 0xff1a, ':', "a full-width colon"},
};

const SimLookalike *sim_lookalike_at(const char *at) {
  gunichar c = g_utf8_get_char(at);
  for (guint i = 0; i < G_N_ELEMENTS(lookalikes) && lookalikes[i].first <= c; i++)
    if (c <= lookalikes[i].last)
      return &lookalikes[i];
  return NULL;
}

const char *sim_lookalike_find(const char *text) {
  for (const char *at = text; *at != '\0' && *at != '\n'; at = g_utf8_next_char(at))
    if (sim_lookalike_at(at) != NULL)
      return at;
  return NULL;
}

/* The start and end of the text count as ASCII. */
static gboolean follows_ascii(const char *text, const char *at) {
  return at == text || (guchar)at[-1] < 0x80;
}

static gboolean stands_in_ascii(const char *text, const char *at) {
  const char *next = at;
  while (sim_lookalike_at(next) != NULL)
    next = g_utf8_next_char(next);
  return follows_ascii(text, at) && (guchar)*next < 0x80;
}

static gboolean is_quote(const SimLookalike *lookalike) {
  return lookalike != NULL && (lookalike->plain == '"' || lookalike->plain == '\'');
}

/* `before` is the last character on the line that is not a space, or a newline. */
static gboolean is_syntax(const SimLookalike *lookalike, char before, gboolean after_ascii) {
  if (lookalike->plain == '-')
    return before == '\n' || before == '-';
  if (lookalike->plain == ':' || lookalike->plain == ',')
    return after_ascii;
  if (is_quote(lookalike))
    return strchr("\n:-,[{", before) != NULL;
  return strchr("\n:-,[]{}\"'|>", before) != NULL;
}

const char *sim_lookalike_find_in_syntax(const char *line, gsize len) {
  char before = '\n';
  for (const char *at = line; at < line + len; at = g_utf8_next_char(at)) {
    const SimLookalike *lookalike = sim_lookalike_at(at);
    if (*at == '#' && (at == line || at[-1] == ' '))
      break;
    if (lookalike != NULL && is_syntax(lookalike, before, follows_ascii(line, at)))
      return at;
    if (*at != ' ')
      before = *at;
  }
  return NULL;
}

static gboolean was_not_meant(const SimLookalike *lookalike, const char *value, const char *at) {
  const char *next = g_utf8_next_char(at);
  if (is_quote(lookalike))
    return at == value && *next != '\0' &&
           is_quote(sim_lookalike_at(g_utf8_prev_char(value + strlen(value))));
  switch (lookalike->plain) {
  case '-':
    return at == value && g_unichar_isspace(g_utf8_get_char(next));
  case ' ':
    return at == value || *next == '\0' || stands_in_ascii(value, at);
  case 0:
    return at == value || stands_in_ascii(value, at) ||
           (*next == '\0' && g_utf8_get_char(at) == 0x200b);
  default:
    return stands_in_ascii(value, at);
  }
}

const char *sim_lookalike_find_in_value(const char *value) {
  for (const char *at = value; (at = sim_lookalike_find(at)) != NULL; at = g_utf8_next_char(at))
    if (was_not_meant(sim_lookalike_at(at), value, at))
      return at;
  return NULL;
}

const char *sim_lookalike_find_hyphen(const char *value) {
  for (const char *at = value; (at = sim_lookalike_find(at)) != NULL; at = g_utf8_next_char(at))
    if (sim_lookalike_at(at)->plain == '-' && at != value && g_ascii_isalnum(at[-1]) &&
        g_ascii_isalnum(*g_utf8_next_char(at)))
      return at;
  return NULL;
}

char *sim_lookalike_name(const char *at) {
  return g_strdup_printf("%s (U+%04X)", sim_lookalike_at(at)->name, g_utf8_get_char(at));
}

char *sim_lookalike_remedy(const char *at) {
  char plain = sim_lookalike_at(at)->plain;
  if (plain == 0 || plain == ' ')
    return g_strdup(plain == 0 ? "delete it" : "replace it with a plain space");
  return g_strdup_printf("replace it with a plain %c", plain);
}

#include "scenario/yaml/source.h"

#include <errno.h>
#include <stdio.h>

#include "base/encoding.h"
#include "base/error.h"
#include "base/lookalike.h"
#include "base/text.h"
#include "scenario/limits.h"

enum {
  CONTEXT_CHARACTERS = 80, /* Shown on each side of the caret. */
  MESSAGE_CHARACTERS = 600,
};

/* These are what libyaml counts lines by. */
static gboolean ends_line(const char *text) {
  gunichar c = g_utf8_get_char(text);
  return c == '\0' || c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

SimPos sim_source_locate(const SimSource *source, gsize offset) {
  SimPos pos = {1, 1};
  for (const char *at = source->text; at < source->text + MIN(offset, source->len);
       at = g_utf8_next_char(at))
    pos = ends_line(at) ? (SimPos){pos.line + 1, 1} : (SimPos){pos.line, pos.column + 1};
  return pos;
}

const char *sim_source_at(const SimSource *source, SimPos pos) {
  const char *at = source->text;
  for (guint line = 1; line < pos.line && *at != '\0'; at = g_utf8_next_char(at))
    line += ends_line(at);
  for (guint column = 1; column < pos.column && !ends_line(at); column++)
    at = g_utf8_next_char(at);
  return at;
}

/* Returns how many columns of a terminal the character took. */
static guint append_visible(GString *out, gunichar c) {
  if (sim_is_control(c))
    c = c == '\t' ? 0x2192 : 0xfffd;
  g_string_append_unichar(out, c);
  return g_unichar_iszerowidth(c) ? 0 : 1 + (guint)g_unichar_iswide(c);
}

void sim_append_visible(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at))
    append_visible(out, g_utf8_get_char(at));
}

/* A message may quote a value of any length, so a long one loses its middle. */
static void append_message(GString *out, const char *message) {
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  glong len = g_utf8_strlen(valid, -1);
  glong kept = len > MESSAGE_CHARACTERS ? MESSAGE_CHARACTERS / 4 : len;
  const char *at = valid;
  for (glong i = 0; i < len; i++, at = g_utf8_next_char(at)) {
    if (i < kept || i >= len - kept)
      append_visible(out, g_utf8_get_char(at));
    else if (i == kept)
      g_string_append(out, "...");
  }
}

static void append_excerpt(GString *out, const SimSource *source, SimPos pos) {
  guint first = pos.column > CONTEXT_CHARACTERS ? pos.column - CONTEXT_CHARACTERS : 1;
  g_autofree char *number = g_strdup_printf("%4u", pos.line);
  g_string_append_printf(out, "\n%s | %s", number, first > 1 ? "..." : "");

  guint indent = first > 1 ? 3 : 0;
  const char *at = sim_source_at(source, (SimPos){pos.line, first});
  for (guint column = first; !ends_line(at) && column < pos.column + CONTEXT_CHARACTERS; column++) {
    guint width = append_visible(out, g_utf8_get_char(at));
    indent += column < pos.column ? width : 0;
    at = g_utf8_next_char(at);
  }
  g_string_append_printf(out, "%s\n%*s | %*s^", ends_line(at) ? "" : "...", (int)strlen(number), "",
                         (int)indent, "");
}

static const char *next_line(const char *at) {
  while (!ends_line(at))
    at = g_utf8_next_char(at);
  return *at != '\0' ? g_utf8_next_char(at) : at;
}

/* A file that does not parse has only its layout to go by: a secret follows the word "secrets", on
 * its line or indented under it, or else an anchor that may be used there. */
static gboolean is_where_secrets_go(const SimSource *source, const char *line) {
  if (strstr(source->text, "secrets") == NULL)
    return FALSE;
  gsize opened_at = G_MAXSIZE; /* The indentation of the line that opened such a place. */
  for (const char *at = source->text; at <= line && *at != '\0'; at = next_line(at)) {
    gssize len = next_line(at) - at;
    gsize indent = strspn(at, " \t-");
    if (indent <= opened_at && at[indent] != '#' && at[indent] != '\n')
      opened_at = G_MAXSIZE;
    if (g_strstr_len(at, len, "secrets") != NULL || g_strstr_len(at, len, "&") != NULL)
      opened_at = MIN(opened_at, indent);
  }
  return opened_at != G_MAXSIZE;
}

gboolean sim_source_may_quote(const SimSource *source, guint line) {
  if (source->unquotable || source->text == NULL)
    return FALSE;
  const char *start = sim_source_at(source, (SimPos){line, 1});
  g_autoptr(GString) redacted =
      sim_redact_bytes(source->secrets, start, (gsize)(next_line(start) - start));
  return redacted == NULL && !is_where_secrets_go(source, start);
}

/* Returns a new hint about a character that is not what it seems, or NULL. It is likeliest to be
 * at fault in a value that the error quotes, or in the name that it suggests instead. */
static char *lookalike_hint(const SimSource *source, SimPos pos, const char *cause,
                            const char *hint) {
  const char *holder = "this value";
  const char *at = g_utf8_validate(cause, -1, NULL) ? sim_lookalike_find(cause) : NULL;
  if (at == NULL && hint != NULL && g_str_has_prefix(hint, "did you mean")) {
    holder = "the name as it was declared";
    at = sim_lookalike_find(hint);
  }
  if (at == NULL && source->text != NULL && strstr(cause, "(U+") == NULL) {
    const char *line = sim_source_at(source, (SimPos){pos.line, 1});
    holder = "this line";
    at = sim_lookalike_find_in_syntax(line, (gsize)(next_line(line) - line));
    /* Quotes may well open a value that is prose. */
    if (at != NULL && hint != NULL && g_unichar_ispunct(g_utf8_get_char(at)))
      at = NULL;
  }
  if (at == NULL)
    return NULL;
  g_autofree char *name = sim_lookalike_name(at);
  g_autofree char *remedy = sim_lookalike_remedy(at);
  return g_strdup_printf("%s has %s; %s", holder, name, remedy);
}

static void append_redacted(GString *out, const SimSource *source, const char *lead,
                            const char *message) {
  if (message == NULL)
    return;
  g_autoptr(GString) redacted = sim_redact_bytes(source->secrets, message, strlen(message));
  append_message(g_string_append(out, lead), redacted != NULL ? redacted->str : message);
}

gboolean sim_source_fail(const SimSource *source, SimPos pos, const char *cause, const char *hint,
                         GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  append_message(out, source->path);
  g_string_append_printf(out, ":%u:%u:", pos.line, pos.column);
  append_redacted(out, source, " ", cause);
  if (sim_source_may_quote(source, pos.line))
    append_excerpt(out, source, pos);
  g_autofree char *lookalike = lookalike_hint(source, pos, cause, hint);
  append_redacted(out, source, "\nhint: ", hint);
  append_redacted(out, source, "\nhint: ", lookalike);
  return sim_fail(error, SIM_ERROR_INVALID, "%s", out->str);
}

void sim_source_add_note(const SimSource *source, SimPos pos, const char *note, GError **error) {
  if (error == NULL)
    return;
  GString *out = g_string_append_c(g_string_new((*error)->message), '\n');
  append_message(out, source->path);
  g_string_append_printf(out, ":%u:%u: %s", pos.line, pos.column, note);
  g_free((*error)->message);
  (*error)->message = g_string_free(out, FALSE);
}

static GString *fail_to_read(const char *path, int errnum, GError **error) {
  g_autoptr(GString) shown = g_string_new(NULL);
  append_message(shown, path);
  sim_fail(error, SIM_ERROR_INVALID, "%s: cannot read the file: %s", shown->str,
           g_strerror(errnum));
  return NULL;
}

static GString *read_stream(FILE *file, const char *path, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  char buffer[BUFSIZ];
  while (bytes->len <= SIM_MAX_FILE_BYTES && !feof(file) && !ferror(file))
    g_string_append_len(bytes, buffer, (gssize)fread(buffer, 1, sizeof buffer, file));
  return ferror(file) ? fail_to_read(path, errno, error) : g_steal_pointer(&bytes);
}

GString *sim_source_read(const char *path, GError **error) {
  FILE *file = fopen(path, "re");
  if (file == NULL)
    return fail_to_read(path, errno, error);
  GString *bytes = read_stream(file, path, error);
  fclose(file);
  return bytes;
}

GString *sim_source_read_stdin(GError **error) {
  return read_stream(stdin, SIM_STDIN_PATH, error);
}

/* Blanks the lines of a Markdown fence around the whole text, so that positions stay true. */
static void blank_fence(char *text, gsize len) {
  char *first = text + strspn(text, " \n");
  if (!g_str_has_prefix(first, "```") && !g_str_has_prefix(first, "~~~"))
    return;
  gsize first_len = strcspn(first, "\n");
  char *end = text + len;
  while (g_ascii_isspace(end[-1]))
    end--;
  char *last = end;
  while (last > first + first_len && last[-1] == *first)
    last--;
  if (end - last < 3 || !g_ascii_isspace(last[-1]))
    return;
  memset(first, ' ', first_len);
  memset(last, ' ', (gsize)(end - last));
}

/* Files joined with `cat` have byte order marks at the start of later lines too. */
static void set_text(SimSource *source, SimArena *arena, const char *text, gsize len) {
  static const char mark[] = "\xef\xbb\xbf";
  char *out = sim_arena_alloc(arena, len + 1);
  gsize used = 0;
  for (gsize i = 0; i < len; i++) {
    gboolean starts_line = used == 0 || out[used - 1] == '\n';
    if (starts_line && len - i >= strlen(mark) && memcmp(text + i, mark, strlen(mark)) == 0)
      i += strlen(mark) - 1;
    else if (text[i] != '\r')
      out[used++] = text[i];
    else if (i + 1 == len || text[i + 1] != '\n')
      out[used++] = '\n';
  }
  blank_fence(out, used);
  source->text = out;
  source->len = used;
}

gboolean sim_source_decode(SimSource *source, SimArena *arena, const char *bytes, gsize len,
                           GError **error) {
  const SimPos start = {1, 1};
  if (len > SIM_MAX_FILE_BYTES)
    return sim_source_fail(source, start, "the file is larger than the limit of 16 MiB", NULL,
                           error);

  const char *encoding = sim_wide_encoding(bytes, len);
  g_autofree char *converted = NULL;
  if (encoding != NULL) {
    bytes = converted = g_convert(bytes, (gssize)len, "UTF-8", encoding, NULL, &len, NULL);
    if (converted == NULL)
      return sim_source_fail(source, start, "the file is not text in UTF-8 or UTF-16", NULL, error);
  }

  const char *end = NULL;
  gboolean valid = g_utf8_validate_len(bytes, len, &end);
  set_text(source, arena, bytes, (gsize)(end - bytes));
  return valid || sim_source_fail(source, sim_source_locate(source, source->len),
                                  *end == '\0' ? "a NUL byte is not text" : "this is not UTF-8",
                                  "save the file as UTF-8", error);
}

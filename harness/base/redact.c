#include "base/redact.h"

enum {
  SHORTEST_WORD = 3,
  SHORTEST_PART = 8,
  PIECE_BYTES = 128, /* A long value is looked for in pieces, which bounds the work at each byte. */
};

static void add_pieces(SimArena *arena, GPtrArray *pieces, const char *text) {
  for (gsize left = strlen(text); left >= SHORTEST_WORD;) {
    gsize len = left / 2 < PIECE_BYTES ? left : PIECE_BYTES;
    while (((guchar)text[len] & 0xc0) == 0x80)
      len++;
    g_autofree char *piece = g_strndup(text, len);
    g_ptr_array_add(pieces, (gpointer)sim_arena_intern(arena, piece));
    text += len;
    left -= len;
  }
}

/* As C, Go and JSON quote it. An error that is wrapped in another is quoted twice. */
static void add_escaped(SimArena *arena, GPtrArray *pieces, const char *line) {
  g_autofree char *octal = g_strescape(line, NULL);
  if (g_str_equal(octal, line))
    return;
  add_pieces(arena, pieces, octal);
  g_autoptr(GString) quoted = g_string_new(line);
  for (int times = 0; times < 2; times++) {
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_string_replace(quoted, "\t", "\\t", 0);
    add_pieces(arena, pieces, quoted->str);
  }
}

SimSecrets sim_secrets_new(SimArena *arena, const GPtrArray *values) {
  g_autoptr(GPtrArray) pieces = g_ptr_array_new();
  for (guint i = 0; i < values->len; i++) {
    g_auto(GStrv) lines = g_strsplit(values->pdata[i], "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
      add_pieces(arena, pieces, g_strstrip(*line));
      add_escaped(arena, pieces, *line);
    }
  }
  g_ptr_array_sort(pieces, sim_compare_strings);
  return (SimSecrets){sim_arena_copy(arena, pieces->pdata, pieces->len * sizeof(gpointer)),
                      pieces->len};
}

/* The first of `secrets` whose byte at `depth` is at least `byte`. They agree before that. */
static guint lower_bound(SimSecrets secrets, gsize depth, guint byte) {
  guint low = 0;
  for (guint high = secrets.len; low < high;) {
    guint middle = low + (high - low) / 2;
    if ((guchar)secrets.items[middle][depth] < byte)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* The length of the longest secret that starts at `at`, or 0. */
static gsize match(SimSecrets secrets, const char *at, const char *end, gboolean starts_word) {
  gsize longest = 0;
  for (gsize depth = 0; at + depth < end && at[depth] != '\0';) {
    guint first = lower_bound(secrets, depth, (guchar)at[depth]);
    secrets.len = lower_bound(secrets, depth, (guchar)at[depth] + 1U) - first;
    secrets.items += first;
    if (secrets.len == 0)
      break;
    const char *next = at + ++depth;
    gboolean whole = secrets.items[0][depth] == '\0';
    gboolean cut = next == end || (end - next >= 3 && memcmp(next, "...", 3) == 0);
    gboolean ends_word = next == end || !g_ascii_isalnum(*next);
    if (depth >= SHORTEST_PART ? whole || cut : whole && starts_word && ends_word)
      longest = depth;
  }
  return longest;
}

GString *sim_redact_bytes(SimSecrets secrets, const char *bytes, gsize len) {
  GString *out = NULL;
  gsize done = 0;
  for (gsize i = 0; secrets.len > 0 && i < len; i++) {
    gsize found = match(secrets, bytes + i, bytes + len, i == 0 || !g_ascii_isalnum(bytes[i - 1]));
    if (found == 0)
      continue;
    /* Secrets that touch or overlap get one mark. */
    if (out == NULL || i > done) {
      out = out != NULL ? out : g_string_new(NULL);
      g_string_append(g_string_append_len(out, bytes + done, (gssize)(i - done)), SIM_REDACTED);
    }
    done = MAX(done, i + found);
  }
  return out != NULL ? g_string_append_len(out, bytes + done, (gssize)(len - done)) : NULL;
}

const char *sim_redact(SimArena *arena, SimSecrets secrets, const char *text) {
  g_autoptr(GString) redacted = text != NULL ? sim_redact_bytes(secrets, text, strlen(text)) : NULL;
  return redacted != NULL ? sim_arena_intern(arena, redacted->str) : text;
}

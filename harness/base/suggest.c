#include "base/suggest.h"

enum {
  LONGEST_COMPARED = 48,
  LONGEST_LISTED = 36,
  SHORTEST_PART = 4,
};

static gboolean is_dash(char c) {
  return c == '-' || c == '_';
}

static gboolean same_letter(char a, char b) {
  return g_ascii_tolower(a) == g_ascii_tolower(b) || (is_dash(a) && is_dash(b));
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static guint edit_distance(const char *a, gsize a_len, const char *b, gsize b_len) {
  guint cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  for (gsize i = 0; i <= a_len; i++) {
    for (gsize j = 0; j <= b_len; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = (guint)(i + j);
        continue;
      }
      guint best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
      best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  }
  return cost[a_len][b_len];
}

/* Lower is nearer, and G_MAXUINT is not near. A typo beats a part, as in "NodeStage". */
static guint score(const char *text, const char *candidate) {
  gsize text_len = strlen(text);
  gsize candidate_len = strlen(candidate);
  if (text_len > LONGEST_COMPARED || candidate_len > LONGEST_COMPARED)
    return G_MAXUINT;
  guint distance = edit_distance(text, text_len, candidate, candidate_len);
  gsize longer = MAX(text_len, candidate_len);
  if (distance < longer && distance <= CLAMP(longer / 3, 1, 3))
    return distance;
  gboolean is_part = MIN(text_len, candidate_len) >= SHORTEST_PART &&
                     (strcasestr(candidate, text) != NULL || strcasestr(text, candidate) != NULL);
  return is_part ? LONGEST_COMPARED + distance : G_MAXUINT;
}

const char *sim_suggest(const char *text, const char *const *candidates) {
  const char *best = NULL;
  guint best_score = G_MAXUINT;
  for (; *candidates != NULL; candidates++) {
    guint candidate_score = score(text, *candidates);
    if (candidate_score < best_score) {
      best = *candidates;
      best_score = candidate_score;
    }
  }
  return best;
}

char *sim_list_words(const char *const *words, const char *last) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; words[i] != NULL; i++) {
    if (i > 0)
      g_string_append(text, words[i + 1] == NULL || i == LONGEST_LISTED ? last : ", ");
    g_string_append(text, i == LONGEST_LISTED ? "others" : words[i]);
    if (i == LONGEST_LISTED)
      break;
  }
  return g_string_free(text, FALSE);
}

#include "evidence/layout.h"

struct SimPathMatcher {
  const SimLayout *layout;
  GPtrArray *regexes; /* One for each pattern. */
};

SimPathMatcher *sim_path_matcher_new(const SimLayout *layout) {
  SimPathMatcher *matcher = g_new(SimPathMatcher, 1);
  *matcher =
      (SimPathMatcher){layout, g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref)};
  SIM_EACH (pattern, layout->patterns) {
    g_autofree char *text = g_strdup_printf("(?:%s)/(%s)(?=/|$)", pattern->root, pattern->path);
    GRegex *regex = g_regex_new(text, G_REGEX_RAW, 0, NULL);
    g_assert(regex != NULL);
    g_ptr_array_add(matcher->regexes, regex);
  }
  return matcher;
}

void sim_path_matcher_free(SimPathMatcher *matcher) {
  if (matcher == NULL)
    return;
  g_ptr_array_unref(matcher->regexes);
  g_free(matcher);
}

static const char *intern_part(SimArena *arena, const char *text, int start, int end) {
  g_autofree char *part = g_strndup(text + start, (gsize)(end - start));
  return sim_arena_intern(arena, part);
}

/* NULL if the pattern lacks the group, or the group took no part in the match. */
static const char *group(SimArena *arena, const GMatchInfo *match, const char *name) {
  int start = -1;
  int end = -1;
  if (!g_match_info_fetch_named_pos(match, name, &start, &end) || start < 0)
    return NULL;
  return intern_part(arena, g_match_info_get_string(match), start, end);
}

static SimMountPlace read_place(SimArena *arena, const SimPathPattern *pattern,
                                const GMatchInfo *match) {
  const char *path = g_match_info_get_string(match);
  int start = 0;
  int end = 0;
  g_match_info_fetch_pos(match, 1, &start, &end);
  const char *access = group(arena, match, "access");
  return (SimMountPlace){
      .pattern = pattern,
      .root = intern_part(arena, path, 0, start - 1),
      .path = intern_part(arena, path, start, end),
      .inner = sim_arena_intern(arena, path + end),
      .volume = group(arena, match, "volume"),
      .namespace = group(arena, match, "namespace"),
      .digest = group(arena, match, "digest"),
      .user = group(arena, match, "user"),
      .mode = group(arena, match, "mode"),
      .access = access != NULL ? MAX(sim_names_find(&sim_access_mode_names, access), 0) : 0,
      .read_only = group(arena, match, "read_only") != NULL,
      .block = group(arena, match, "block") != NULL,
  };
}

gboolean sim_path_matcher_match(const SimPathMatcher *matcher, SimArena *arena, const char *path,
                                SimMountPlace *out) {
  for (guint i = 0; i < matcher->regexes->len; i++) {
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(matcher->regexes->pdata[i], path, 0, &match)) {
      *out = read_place(arena, &matcher->layout->patterns.items[i], match);
      return TRUE;
    }
  }
  return FALSE;
}

#include "scenario/language/write.h"

#include "scenario/language/keys.h"

enum {
  LINE_WIDTH = 100,
};

static SimWriter writer_new(const SimScenario *scenario, const char *folder) {
  return (SimWriter){sim_arena_new(), scenario, folder, g_hash_table_new(NULL, NULL),
                     g_hash_table_new(g_str_hash, g_str_equal)};
}

static void writer_clear(SimWriter *writer) {
  g_hash_table_unref(writer->default_external_ids);
  g_hash_table_unref(writer->latest);
  sim_arena_free(writer->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimWriter, writer_clear)

static void append_comment(GString *out, const char *comment) {
  g_auto(GStrv) lines = g_strsplit(comment, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    g_string_append(out, **line != '\0' ? "  # " : "  #");
    sim_append_visible(out, *line);
    g_string_append_c(out, '\n');
  }
}

static void append_steps(GString *out, const SimYaml *steps, const char *const *comments,
                         const char *indent) {
  for (guint i = 0; i < steps->len; i++) {
    if (comments != NULL && comments[i] != NULL)
      append_comment(out, comments[i]);
    const SimYaml *parallel = sim_yaml_get(steps->items[i], "parallel");
    g_autofree char *line =
        parallel != NULL ? g_strdup("parallel:") : sim_format_step_line(steps->items[i]);
    g_string_append_printf(out, "%s- %s\n", indent, line);
    if (parallel == NULL)
      continue;
    g_autofree char *deeper = g_strconcat(indent, "    ", NULL);
    append_steps(out, parallel, NULL, deeper);
  }
}

/* A list stays on its key's line if it fits there, unless it has several maps. */
static gboolean needs_lines(const SimYaml *list, const char *one_line) {
  return list->kind == SIM_YAML_LIST && list->len > 0 &&
         (g_utf8_strlen(one_line, -1) > LINE_WIDTH ||
          (list->len > 1 && list->items[0]->kind == SIM_YAML_MAP));
}

static void append_entry(GString *out, SimArena *arena, const SimYaml *key, const SimYaml *value) {
  SimYaml *entry = sim_yaml_collection(arena, SIM_YAML_MAP, 1);
  sim_yaml_put(entry, key, value);
  g_autofree char *text = sim_yaml_format_block(entry);
  if (!needs_lines(value, text)) {
    g_string_append(out, text);
    return;
  }
  g_string_append_printf(out, "%s:\n", key->text);
  for (guint i = 0; i < value->len; i++) {
    g_autofree char *line = sim_yaml_format_line(value->items[i]);
    g_string_append_printf(out, "  - %s\n", line);
  }
}

char *sim_scenario_format(const SimScenario *scenario, const char *const *comments,
                          const char *folder) {
  g_auto(SimWriter) writer = writer_new(scenario, folder);
  SimScenario whole = *scenario;
  whole.steps.given = TRUE;
  const SimYaml *root = sim_write_record(&writer, &sim_type_scenario, &whole);

  GString *out = g_string_new(NULL);
  for (guint i = 0; i < root->len; i++) {
    const SimYaml *key = sim_yaml_key(root, i);
    const SimYaml *value = sim_yaml_value(root, i);
    if (g_str_equal(key->text, "steps") && value->len > 0) {
      g_string_append(out, "steps:\n");
      append_steps(out, value, comments, "  ");
    } else {
      append_entry(out, writer.arena, key, value);
    }
  }
  return g_string_free(out, FALSE);
}

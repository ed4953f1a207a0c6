/* From a tree to text, by libyaml's emitter. */
#include <yaml.h>

#include "base/text.h"
#include "scenario/yaml/tree.h"

static int append_output(void *out, unsigned char *bytes, size_t len) {
  g_string_append_len(out, (const char *)bytes, (gssize)len);
  return 1;
}

/* The events are well formed and their text is UTF-8, so only a lack of memory can fail. */
static void emit(yaml_emitter_t *emitter, yaml_event_t *event, int initialised) {
  if (!initialised || !yaml_emitter_emit(emitter, event))
    g_error("cannot write YAML: %s", emitter->problem != NULL ? emitter->problem : "bad text");
}

static yaml_scalar_style_t scalar_style(const SimYaml *node, gboolean in_block) {
  gboolean has_lines = FALSE;
  for (const char *at = node->text; *at != '\0'; at = g_utf8_next_char(at)) {
    if (*at == '\n' && in_block)
      has_lines = TRUE;
    else if (sim_is_control(g_utf8_get_char(at)))
      return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
  }
  /* A block that kept empty lines at its end would need the document to end after it. */
  if (has_lines)
    return node->text[0] == '\n' || g_str_has_suffix(node->text, "\n\n")
               ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
               : YAML_LITERAL_SCALAR_STYLE;
  return node->quoted || g_str_equal(node->text, "<<") ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                       : YAML_ANY_SCALAR_STYLE;
}

/* The outermost `block_levels` collections get a line for each item. */
static void emit_node(yaml_emitter_t *emitter, const SimYaml *node, int block_levels) {
  yaml_event_t event;
  gboolean block = block_levels > 0;
  if (node->kind == SIM_YAML_SCALAR) {
    emit(emitter, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)node->text, -1, 1, 1,
                                      scalar_style(node, block_levels == 0)));
  } else if (node->kind == SIM_YAML_LIST) {
    yaml_sequence_style_t style = block ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE;
    emit(emitter, &event, yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, style));
    for (guint i = 0; i < node->len; i++)
      emit_node(emitter, node->items[i], block_levels - 1);
    emit(emitter, &event, yaml_sequence_end_event_initialize(&event));
  } else {
    yaml_mapping_style_t style = block ? YAML_BLOCK_MAPPING_STYLE : YAML_FLOW_MAPPING_STYLE;
    emit(emitter, &event, yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, style));
    for (guint i = 0; i < node->len; i++) {
      emit_node(emitter, sim_yaml_key(node, i), -1);
      emit_node(emitter, sim_yaml_value(node, i), block_levels - 1);
    }
    emit(emitter, &event, yaml_mapping_end_event_initialize(&event));
  }
}

static char *format(const SimYaml *node, int block_levels) {
  GString *out = g_string_new(NULL);
  yaml_emitter_t emitter;
  yaml_event_t event;
  if (!yaml_emitter_initialize(&emitter))
    g_error("out of memory");
  yaml_emitter_set_output(&emitter, append_output, out);
  yaml_emitter_set_unicode(&emitter, 1);
  yaml_emitter_set_width(&emitter, -1);
  emit(&emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
  emit(&emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
  emit_node(&emitter, node, block_levels);
  emit(&emitter, &event, yaml_document_end_event_initialize(&event, 1));
  yaml_emitter_delete(&emitter);
  return g_string_free(out, FALSE);
}

char *sim_yaml_format_line(const SimYaml *node) {
  char *text = format(node, -1);
  text[strcspn(text, "\n")] = '\0';
  return text;
}

char *sim_yaml_format_block(const SimYaml *node) {
  return format(node, 1);
}

/* Says, in its author's terms, why a text is not YAML. */
#pragma once

#include <yaml.h>

#include "scenario/yaml/source.h"

static inline SimPos sim_yaml_pos(yaml_mark_t mark) {
  return (SimPos){(guint)mark.line + 1, (guint)mark.column + 1};
}

/* For a parser that has failed. */
gboolean sim_yaml_fail_syntax(const SimSource *source, const yaml_parser_t *yaml, GError **error);

gboolean sim_yaml_fail_tag(const SimSource *source, SimPos pos, const char *tag, GError **error);

/* Fails if the text is HCL, much of which would pass for one long YAML scalar. */
gboolean sim_yaml_check_not_hcl(const SimSource *source, GError **error);

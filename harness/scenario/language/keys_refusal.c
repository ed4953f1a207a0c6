/* The keys with which a step requires the system to refuse it. */
#include "scenario/language/keys.h"

static gboolean read_refused(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out) {
  SimStep *step = out;
  if (node->text != NULL && sim_names_find(&sim_boolean_names, node->text) >= 0)
    return sim_type_boolean.read(reader, &sim_type_boolean, node, &step->refused);
  if (node->text == NULL || strpbrk(node->text, G_CSET_DIGITS) == NULL)
    return sim_refuse_kind(reader, node, type->what);
  return sim_type_range.read(reader, &sim_type_range, node, &step->refused_on);
}

static const SimYaml *write_refused(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                    gconstpointer value) {
  const SimStep *step = value;
  return sim_yaml_scalar(writer->arena, step->refused ? "true" : step->refused_on);
}

static const SimType refused = {
    SIM_TYPE(SIM_KIND_TEXT, "true, false or a range of versions", SimStep, read_refused,
             write_refused),

    .item = &sim_type_range,
};

const SimKey sim_refusal_keys[] = {
    {"refused", &refused, SIM_FORM(step),
     "The system must refuse the request: always, or on a range of versions."},
    {"message", &sim_type_line, SIM_FORM(step.message), "Text that the refusal must contain."},
    {0},
};

gboolean sim_check_refusal(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimStep *step = &((SimStepForm *)value)->step;
  return step->refused || step->refused_on != NULL ||
         sim_forbid(reader, map, "message", "without \"refused: true\"");
}

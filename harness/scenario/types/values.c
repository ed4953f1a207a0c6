/* Booleans, numbers, words, quantities and versions. */
#include <errno.h>

#include "scenario/types/values.h"

const SimNames sim_boolean_names = SIM_NAMES("false", "true", "no", "yes", "off", "on", "n", "y");

/* Returns 0 or 1, or -1 if the text is neither. */
static int parse_boolean(const char *text) {
  int index = sim_names_find(&sim_boolean_names, text);
  return index < 0 ? -1 : index % 2;
}

static gboolean read_boolean(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out) {
  int value = node->text != NULL ? parse_boolean(node->text) : -1;
  *(gboolean *)out = value == 1;
  return value >= 0 || sim_refuse_kind(reader, node, type->what);
}

static const SimYaml *write_boolean(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                    gconstpointer value) {
  return sim_yaml_scalar(writer->arena, *(const gboolean *)value ? "true" : "false");
}

const SimType sim_type_boolean = {
    SIM_TYPE(SIM_KIND_BOOLEAN, "true or false", gboolean, read_boolean, write_boolean)};

static gboolean read_maybe(SimReader *reader, const SimType *type, const SimYaml *node,
                           gpointer out) {
  gboolean value = FALSE;
  gboolean ok = read_boolean(reader, type, node, &value);
  *(SimMaybe *)out = value ? SIM_YES : SIM_NO;
  return ok;
}

static const SimYaml *write_maybe(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimMaybe maybe = *(const SimMaybe *)value;
  return maybe == SIM_UNSET ? NULL : write_boolean(writer, type, &(gboolean){maybe == SIM_YES});
}

const SimType sim_type_maybe = {
    SIM_TYPE(SIM_KIND_BOOLEAN, "true or false", SimMaybe, read_maybe, write_maybe)};

/* Numbers */

gboolean sim_read_number(SimReader *reader, const SimType *type, const SimYaml *node,
                         gpointer out) {
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  int named = type->names != NULL ? sim_names_find(type->names, node->text) : -1;
  if (named >= 0) {
    *(guint *)out = (guint)named;
    return TRUE;
  }
  if (node->text[strspn(node->text, "0123456789")] != '\0')
    return sim_refuse_kind(reader, node, type->what);
  guint64 value = g_ascii_strtoull(node->text, NULL, 10);
  if (value < type->min)
    return sim_refuse(reader, node, "\"%s\" must be at least %u", reader->key, (guint)type->min);
  if (value > type->max)
    return sim_refuse(reader, node, "\"%s\" is above the limit of %u", reader->key,
                      (guint)type->max);
  *(guint *)out = (guint)value;
  return TRUE;
}

const SimYaml *sim_write_number(SimWriter *writer, const SimType *type, gconstpointer value) {
  guint number = *(const guint *)value;
  if (number >= type->min)
    return sim_write_take(writer, g_strdup_printf("%u", number));
  return type->names != NULL ? sim_write_word(writer, type, value) : NULL;
}

static gboolean read_amount(SimReader *reader, const SimType *type, const SimYaml *node,
                            gpointer out) {
  guint value = 0;
  gboolean ok = sim_read_number(reader, type, node, &value);
  *(SimNumber *)out = (SimNumber){TRUE, value};
  return ok;
}

static const SimYaml *write_amount(SimWriter *writer, const SimType *type, gconstpointer value) {
  const SimNumber *number = value;
  return number->given ? sim_write_number(writer, type, &(guint){(guint)number->value}) : NULL;
}

const SimType sim_type_amount = {
    SIM_TYPE(SIM_KIND_NUMBER, "a whole number", SimNumber, read_amount, write_amount),
    .max = G_MAXINT,
};

const SimType sim_type_step_number = {SIM_NUMBER_TYPE("the number of a step", 1, G_MAXINT)};

/* Words */

gboolean sim_read_word(SimReader *reader, const SimType *type, const SimYaml *node, gpointer out) {
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  /* Tools that follow YAML 1.1 rewrite "off" as "false". */
  const char *text = parse_boolean(node->text) == 0 ? "off" : node->text;
  int value = sim_names_find(type->names, text);
  if (value >= 0) {
    *(int *)out = value;
    return TRUE;
  }
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (guint i = 0; i < type->names->len; i++)
    if (type->names->names[i] != NULL)
      g_ptr_array_add(known, (gpointer)type->names->names[i]);
  return sim_refuse_unknown(reader, node, type->what, node->text, known);
}

const SimYaml *sim_write_word(SimWriter *writer, const SimType *type, gconstpointer value) {
  return sim_yaml_scalar(writer->arena, sim_name_of(type->names, *(const guint *)value));
}

const SimNames sim_all_names = SIM_NAMES("all");

static guint full_set(const SimNames *names) {
  guint set = 0;
  for (guint i = 0; i < names->len; i++)
    set |= names->names[i] != NULL ? 1U << i : 0;
  return set;
}

gboolean sim_read_set(SimReader *reader, const SimType *type, const SimYaml *node, gpointer out) {
  guint set = 0;
  for (guint i = 0; i < sim_yaml_count(node); i++) {
    const SimYaml *item = sim_yaml_item(node, i);
    int value = 0;
    if (item->text != NULL && sim_names_find(type->names, item->text) >= 0)
      set |= full_set(type->item->names);
    else if (sim_read_word(reader, type->item, item, &value))
      set |= 1U << value;
    else
      return FALSE;
  }
  *(guint *)out = set;
  return set != 0 || sim_refuse(reader, node, "\"%s\" cannot be empty", reader->key);
}

const SimYaml *sim_write_set(SimWriter *writer, const SimType *type, gconstpointer value) {
  const SimNames *names = type->item->names;
  guint set = *(const guint *)value & full_set(names);
  if (set == full_set(names))
    return sim_yaml_scalar(writer->arena, "all");
  SimYaml *list = sim_yaml_collection(writer->arena, SIM_YAML_LIST, names->len);
  for (guint i = 0; i < names->len; i++)
    if ((set >> i & 1) != 0)
      sim_yaml_append(list, sim_yaml_scalar(writer->arena, names->names[i]));
  return set != 0 ? list : NULL;
}

/* ENOSYS and EINTR are left out: the kernel and libc act on them rather than pass them on. */
#define E(name) [name] = #name
static const SimNames errno_names =
    SIM_NAMES(E(EPERM), E(ENOENT), E(EIO), E(ENXIO), E(EBADF), E(EAGAIN), E(ENOMEM), E(EACCES),
              E(EFAULT), E(EBUSY), E(EEXIST), E(EXDEV), E(ENODEV), E(ENOTDIR), E(EISDIR), E(EINVAL),
              E(ENFILE), E(EMFILE), E(ETXTBSY), E(EFBIG), E(ENOSPC), E(EROFS), E(EMLINK), E(EPIPE),
              E(EDEADLK), E(ENAMETOOLONG), E(ENOLCK), E(ENOTEMPTY), E(ELOOP), E(ENODATA),
              E(ENOLINK), E(ECOMM), E(EPROTO), E(EBADMSG), E(EOVERFLOW), E(EOPNOTSUPP), E(ENETDOWN),
              E(ENETUNREACH), E(ECONNABORTED), E(ECONNRESET), E(ENOTCONN), E(ESHUTDOWN),
              E(ETIMEDOUT), E(ECONNREFUSED), E(EHOSTDOWN), E(EHOSTUNREACH), E(ESTALE), E(EUCLEAN),
              E(EREMOTEIO), E(EDQUOT), E(ENOMEDIUM), E(ECANCELED), E(EKEYEXPIRED));
#undef E

const SimType sim_type_errno = {SIM_WORD_TYPE("a supported errno", &errno_names)};
const SimType sim_type_call = {SIM_WORD_TYPE("a CSI call that steps can select", &sim_call_names)};
const SimType sim_type_access_mode = {SIM_WORD_TYPE("an access mode", &sim_access_mode_names)};

/* Quantities */

#define DURATION_PATTERN "^(0|([0-9.]+ *([hH]|[mMuU]?[sS]|[mM]) *)+)$"

static gboolean read_duration(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  GError *error = NULL;
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  if (!sim_duration_parse(node->text, out, &error))
    return sim_refuse_error(reader, node, error);
  return *(SimDuration *)out >= (SimDuration)type->min ||
         sim_refuse(reader, node, "\"%s\" must be longer than 0s", reader->key);
}

static const SimYaml *write_duration(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimDuration duration = *(const SimDuration *)value;
  return duration < (SimDuration)type->min ? NULL
                                           : sim_write_take(writer, sim_duration_format(duration));
}

const SimType sim_type_duration = {
    SIM_TYPE(SIM_KIND_TEXT, "a duration", SimDuration, read_duration, write_duration),
    .pattern = DURATION_PATTERN,
};

const SimType sim_type_delay = {
    SIM_TYPE(SIM_KIND_TEXT, "a duration", SimDuration, read_duration, write_duration),
    .pattern = DURATION_PATTERN,
    .min = 1,
};

static gboolean read_size(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  GError *error = NULL;
  return sim_need_scalar(reader, type, node) &&
         (sim_size_parse(node->text, out, &error) || sim_refuse_error(reader, node, error));
}

static const SimYaml *write_size(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                 gconstpointer value) {
  return sim_write_take(writer, sim_size_format(*(const guint64 *)value));
}

const SimType sim_type_size = {
    SIM_TYPE(SIM_KIND_TEXT, "a size", guint64, read_size, write_size),
    .pattern = "^" SIM_SIZE_PATTERN "$",
};

/* Versions */

#define VERSION_PATTERN "[vV]?[0-9]+\\.[0-9]+(\\.[0-9]+)?([-+][-+.0-9A-Za-z]*)?"

static gboolean read_version(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out) {
  const SimDialect *dialect = reader->scenario->dialect;
  GError *error = NULL;
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  if (!sim_version_parse(node->text, out, &error))
    return sim_refuse_error(reader, node, error);
  return sim_range_contains(dialect->releases, out) ||
         sim_refuse_with_hint(
             reader, node,
             sim_arena_printf(reader->scratch, "the model covers %s", dialect->releases),
             "%s is not a modelled release of %s", node->text, dialect->title);
}

static const SimYaml *write_version(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                    gconstpointer value) {
  const SimVersion *version = value;
  return sim_version_is_set(version) ? sim_write_take(writer, g_strdup(version->text)) : NULL;
}

const SimType sim_type_version = {
    SIM_TYPE(SIM_KIND_TEXT, "a version", SimVersion, read_version, write_version),
    .pattern = "^" VERSION_PATTERN "$",
};

static gboolean read_range(SimReader *reader, const SimType *type, const SimYaml *node,
                           gpointer out) {
  GError *error = NULL;
  return sim_read_line(reader, type, node, out) &&
         (sim_range_validate(*(const char **)out, &error) || sim_refuse_error(reader, node, error));
}

const SimType sim_type_range = {
    SIM_TEXT_TYPE("a range of versions", read_range),
    .pattern = "^([ ,|]*(([<>=]=?|!=)?[ ,]*" VERSION_PATTERN "|(<|>=)[ ,]*[0-9]+))+[ ,\\n]*$",
    .max = SIM_MAX_LINE_BYTES,
};

/* One mount, in any of the forms in which Linux and its tools print them. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/arena.h"

/* What its form does not say is zero. Mount options are not kept, since they can hold secrets. */
typedef struct {
  const char *path;
  const char *source;    /* Such as "/dev/sda1" or "server:/export". */
  const char *type;      /* Of the filesystem. */
  const char *device;    /* "MAJOR:MINOR" */
  const char *directory; /* The one of the filesystem that shows at `path`. */
  int id, parent_id;
} SimMountRow;

/* Remembers the columns that a header of findmnt has named. */
typedef struct SimRowParser SimRowParser;

/* The strings of rows are interned in `arena`. */
SimRowParser *sim_row_parser_new(SimArena *arena);
void sim_row_parser_free(SimRowParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimRowParser, sim_row_parser_free)

/* Whether `line` is a header of findmnt. If so, it holds for the lines that follow. */
gboolean sim_row_parser_take_header(SimRowParser *parser, const char *line);
void sim_row_parser_forget_header(SimRowParser *parser);

/* Whether `line`, which has no blanks around it, is a whole row of mountinfo, /proc/mounts, `mount`
 * or `findmnt`. */
gboolean sim_row_parser_parse(const SimRowParser *parser, const char *line, SimMountRow *out);

/* Whether a line that is not a whole row begins or ends like one. */
gboolean sim_row_parser_sees_part(const SimRowParser *parser, const char *line);

/* The same for an entry of `findmnt --json`, less its children. */
gboolean sim_row_parser_parse_json(const SimRowParser *parser, JsonObject *entry, SimMountRow *out);

/* Returns what follows the lines of findmnt's tree at the start of `line`. */
const char *sim_skip_tree_lines(const char *line);

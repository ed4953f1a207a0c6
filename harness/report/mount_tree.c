#include "report/mount_tree.h"

enum {
  HEADING_COLUMN = 4,
  LAST_VOLUME_COLUMN = 82,
};

static const SimMountTreeRow *row_at(const GArray *rows, guint index) {
  return index < rows->len ? &g_array_index(rows, SimMountTreeRow, index) : NULL;
}

/* Returns a new array with the lines that lead to each row. */
static const char **draw_branches(const GArray *rows) {
  const char **branches = g_new(const char *, rows->len);
  gboolean more_roots = FALSE;
  for (guint i = rows->len; i-- > 0;) {
    const SimMountTreeRow *row = row_at(rows, i);
    const SimMountTreeRow *next = row_at(rows, i + 1);
    if (next != NULL)
      more_roots = g_strcmp0(row->heading, next->heading) == 0 && (more_roots || !next->hangs);
    if (!row->hangs)
      branches[i] = more_roots ? "├─" : "└─";
    else if (next != NULL && next->hangs)
      branches[i] = more_roots ? "│  ├─" : "   ├─";
    else
      branches[i] = more_roots ? "│  └─" : "   └─";
  }
  return branches;
}

static void write_row(SimTerminalWriter *writer, const SimMountTreeRow *row, const char *branch,
                      guint volume_column) {
  sim_terminal_tab(writer, HEADING_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "%s", branch);
  sim_terminal_phrase(writer, row->faint ? SIM_STYLE_FAINT : SIM_STYLE_PLAIN, "%s", row->path);
  sim_terminal_tab(writer, volume_column);
  sim_terminal_phrase(writer, SIM_STYLE_VOLUME, "%s", row->volume);
  if (row->fault != NULL)
    sim_terminal_phrase(writer, SIM_STYLE_BAD, " %s", row->fault);
  if (row->remark != NULL)
    sim_terminal_phrase(writer, SIM_STYLE_WARNING, " %s", row->remark);
  sim_terminal_end_line(writer);
}

void sim_mount_tree_write(SimTerminalWriter *writer, const GArray *rows, guint left_out) {
  g_autofree const char **branches = draw_branches(rows);
  guint volume_column = 0;
  for (guint i = 0; i < rows->len; i++) {
    guint width =
        sim_terminal_measure(branches[i]) + 1 + sim_terminal_measure(row_at(rows, i)->path);
    volume_column = MAX(volume_column, MIN(HEADING_COLUMN + width + 2, LAST_VOLUME_COLUMN));
  }
  for (guint i = 0; i < rows->len; i++) {
    const SimMountTreeRow *row = row_at(rows, i);
    if (i == 0 || g_strcmp0(row->heading, row_at(rows, i - 1)->heading) != 0) {
      sim_terminal_tab(writer, HEADING_COLUMN);
      sim_terminal_words(writer, SIM_STYLE_PLAIN, row->heading);
      sim_terminal_end_line(writer);
    }
    write_row(writer, row, branches[i], volume_column);
  }

  if (rows->len > 0 && left_out == 0)
    return;
  sim_terminal_tab(writer, HEADING_COLUMN);
  if (left_out > 0)
    sim_terminal_put(writer, SIM_STYLE_FAINT, "… %u other mount%s", left_out,
                     left_out == 1 ? "" : "s");
  else
    sim_terminal_put(writer, SIM_STYLE_FAINT, "none");
  sim_terminal_end_line(writer);
}

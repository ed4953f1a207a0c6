/* Writes coloured, wrapped text for a terminal. Whatever passes through it is made plain first. */
#pragma once

#include <glib.h>

#define SIM_PAGE_WIDTH 100

typedef enum {
  SIM_STYLE_PLAIN,
  SIM_STYLE_BOLD,
  SIM_STYLE_FAINT,
  SIM_STYLE_GOOD,
  SIM_STYLE_BAD,
  SIM_STYLE_WARNING,
  SIM_STYLE_KNOWN,
  SIM_STYLE_VOLUME,
} SimTextStyle;

/* Set `out` and `colour`, and leave the rest zero. */
typedef struct {
  GString *out;
  gboolean colour;
  guint column; /* Where the next text goes, from 0. */
  guint owed;   /* Blanks before `column` that are written only if text follows them. */
  guint hang;   /* Where this line goes on if it wraps. */
} SimTerminalWriter;

/* Writes the text whole, however long the line gets. */
void sim_terminal_put(SimTerminalWriter *writer, SimTextStyle style, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Writes the text after a blank, or on the next line if it does not fit on this one. */
void sim_terminal_phrase(SimTerminalWriter *writer, SimTextStyle style, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Writes each word as a phrase. Text that would fill a screen is cut short, as is such a phrase. */
void sim_terminal_words(SimTerminalWriter *writer, SimTextStyle style, const char *text);

/* Moves on to `column`; from there or beyond, by two blanks. Wrapped lines go on from there. */
void sim_terminal_tab(SimTerminalWriter *writer, guint column);

void sim_terminal_end_line(SimTerminalWriter *writer);

/* Writes an empty line, unless the text already ends in one. */
void sim_terminal_blank_line(SimTerminalWriter *writer);

/* Writes an empty line, then the title of a section. */
void sim_terminal_heading(SimTerminalWriter *writer, const char *title);

/* The columns that `text` takes once it is plain. */
guint sim_terminal_measure(const char *text);

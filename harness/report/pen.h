/* Writes coloured, wrapped text for a terminal. Whatever passes through it is made plain first. */
#pragma once

#include <glib.h>

#define SIM_PAGE_WIDTH 100

typedef enum {
  SIM_INK_PLAIN,
  SIM_INK_BOLD,
  SIM_INK_FAINT,
  SIM_INK_GOOD,
  SIM_INK_BAD,
  SIM_INK_WARNING,
  SIM_INK_KNOWN,
  SIM_INK_VOLUME,
} SimInk;

/* Set `out` and `colour`, and leave the rest zero. */
typedef struct {
  GString *out;
  gboolean colour;
  guint column; /* Where the next text goes, from 0. */
  guint owed;   /* Blanks before `column` that are written only if text follows them. */
  guint hang;   /* Where this line goes on if it wraps. */
} SimPen;

/* Writes the text whole, however long the line gets. */
void sim_pen_put(SimPen *pen, SimInk ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Writes the text after a blank, or on the next line if it does not fit on this one. */
void sim_pen_phrase(SimPen *pen, SimInk ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Writes each word as a phrase. Text that would fill a screen is cut short, as is such a phrase. */
void sim_pen_words(SimPen *pen, SimInk ink, const char *text);

/* Moves on to `column`; from there or beyond, by two blanks. Wrapped lines go on from there. */
void sim_pen_tab(SimPen *pen, guint column);

void sim_pen_end_line(SimPen *pen);

/* Writes an empty line, unless the text already ends in one. */
void sim_pen_blank_line(SimPen *pen);

/* Writes an empty line, then the title of a section. */
void sim_pen_heading(SimPen *pen, const char *title);

/* The columns that `text` takes once it is plain. */
guint sim_pen_measure(const char *text);

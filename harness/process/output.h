/* What a program prints: handed on line by line, saved to a file, and with its end at hand. */
#pragma once

#include <glib.h>

typedef struct SimOutput SimOutput;

/* Either function may be NULL. */
typedef struct {
  /* Returns whether the line is worth keeping. A very long one is cut short. */
  gboolean (*line)(gpointer data, const char *line);
  /* The program has written nothing after the last line, so far. */
  void (*paused)(gpointer data);
  gpointer data;
} SimOutputReader;

/* `file` may be NULL. */
SimOutput *sim_output_new(const char *file, SimOutputReader reader, GError **error);
void sim_output_free(SimOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimOutput, sim_output_free)

/* Takes bytes, which need not end with a whole line. */
void sim_output_feed(SimOutput *output, const char *bytes, gsize size);

/* Returns a new string of the last lines, each indented after a newline. */
char *sim_output_tail(const SimOutput *output);

/* The same for any text. */
char *sim_text_tail(const char *text);

/* The parts of a diagnosis for people. */
#pragma once

#include "diagnose/diagnose.h"
#include "report/terminal_writer.h"

void sim_write_node_tree(SimTerminalWriter *writer, const SimNodeMounts *node, gboolean verbose);
void sim_write_ways_out(SimTerminalWriter *writer, const SimNodeDiagnosis *node);

/* Writes the words from `column` on, and ends the line. */
void sim_write_sentence(SimTerminalWriter *writer, guint column, SimTextStyle style,
                        const char *format, ...) G_GNUC_PRINTF(4, 5);

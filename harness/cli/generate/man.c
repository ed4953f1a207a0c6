#include "cli/generate/generate.h"
#include "cli/usage.h"

/* Appends `text` and a newline, escaped for roff. A newline in it starts a paragraph. */
G_GNUC_PRINTF(2, 3) static void add_text(GString *out, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  for (const char *c = text; *c != '\0'; c++) {
    if ((*c == '.' || *c == '\'') && out->str[out->len - 1] == '\n')
      g_string_append(out, "\\&");
    if (*c == '\n')
      g_string_append(out, "\n.PP\n");
    else if (*c == '-' || *c == '\\')
      g_string_append(out, *c == '-' ? "\\-" : "\\e");
    else
      g_string_append_c(out, *c);
  }
  g_string_append_c(out, '\n');
}

static void add_term(GString *out, const char *term, const char *meaning, const char *remark) {
  g_string_append(out, ".TP\n.B ");
  add_text(out, "%s", term);
  add_text(out, "%s.%s", meaning, remark);
}

static void add_table(GString *out, const char *title, SimMap rows) {
  g_string_append_printf(out, ".SH %s\n", title);
  SIM_EACH (row, rows)
    add_term(out, row->key, row->value, "");
}

static void add_head(GString *out, const char *page, const char *summary, const char *synopsis,
                     const char *description) {
  g_autofree char *title = g_ascii_strup(page, -1);
  g_string_append_printf(out, ".TH %s 1 \"\" \"stagesim %s\"\n.nh\n.ad l\n", title,
                         STAGESIM_VERSION);
  g_string_append(out, ".SH NAME\n");
  add_text(out, "%s - %s", page, summary);
  g_string_append(out, ".SH SYNOPSIS\n");
  add_text(out, "%s", synopsis);
  g_string_append(out, ".SH DESCRIPTION\n");
  add_text(out, "%s", description);
}

static void add_program(GString *out) {
  add_head(out, "stagesim", CLI_TAGLINE, "stagesim COMMAND [OPTION...] [ARGUMENT...]",
           cli_usage_introduction);
  g_string_append(out, ".SH COMMANDS\n");
  CLI_EACH_COMMAND (command) {
    g_string_append_printf(out, ".TP\n.BR stagesim\\-%s (1)\n", (*command)->name);
    add_text(out, "%s.", (*command)->summary);
  }
  g_string_append(out, ".SH OPTIONS\n");
  add_term(out, "-h, --help", "Show help", "");
  add_term(out, "--version", "Show the version", "");
  add_table(out, "EXIT STATUS", cli_usage_exit_statuses());
  add_table(out, "ENVIRONMENT", cli_usage_environment());
  add_table(out, "FILES", cli_usage_files());
}

static void add_command(GString *out, const CliCommand *command) {
  g_autofree char *page = g_strconcat("stagesim-", command->name, NULL);
  g_autofree char *synopsis = cli_usage_synopsis(command);
  add_head(out, page, command->summary, synopsis,
           command->about != NULL ? command->about : command->summary);
  g_string_append(out, ".SH OPTIONS\n");
  CLI_EACH_OPTION (option, command) {
    g_autofree char *term = cli_usage_option(*option);
    add_term(out, term, (*option)->about, (*option)->repeatable ? " Repeatable." : "");
  }
  add_term(out, "-h, --help", "Show help", "");
  if (command->example != NULL) {
    g_string_append(out, ".SH EXAMPLE\n.EX\n");
    add_text(out, "stagesim %s", command->example);
    g_string_append(out, ".EE\n");
  }
  g_string_append(out, ".SH SEE ALSO\n.BR stagesim (1)\n");
}

void generate_man(GString *out, const CliCommand *command) {
  if (command != NULL)
    add_command(out, command);
  else
    add_program(out);
}

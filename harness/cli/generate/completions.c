#include "cli/generate/generate.h"

/* Returns a new string with the words on offer, spaced; it is empty if there are none. */
static char *join_words(CliCompletion completion) {
  g_auto(GStrv) words = completion.words != NULL ? completion.words() : NULL;
  return words != NULL ? g_strjoinv(" ", words) : g_strdup("");
}

/* Returns a new string with the gist of `about`, less what a shell would take for syntax. */
static char *make_hint(const char *about) {
  gsize length = 0;
  while (about[length] != '\0' && about[length] != ':' && !g_str_has_prefix(about + length, ". ") &&
         !g_str_has_prefix(about + length, " ("))
    length++;
  return g_strdelimit(g_strndup(about, length), "[]\"$`\\", ' ');
}

static void add_bash_offer(GString *out, CliCompletion completion) {
  g_autofree char *words = join_words(completion);
  if (completion.files)
    g_string_append(out, "compopt -o default 2>/dev/null");
  else
    g_string_append_printf(out, "words='%s'", words);
}

static void add_bash_command(GString *out, const CliCommand *command) {
  CLI_EACH_OPTION (option, command) {
    if ((*option)->value == NULL)
      continue;
    g_string_append_printf(out, "    '%s --%s '*) ", command->name, (*option)->name);
    add_bash_offer(out, (*option)->completion);
    g_string_append(out, " ;;\n");
  }
  g_string_append_printf(out, "    '%s '*' -') words='--help", command->name);
  CLI_EACH_OPTION (option, command)
    g_string_append_printf(out, " --%s", (*option)->name);
  g_string_append_printf(out, "' ;;\n    '%s '*) ", command->name);
  add_bash_offer(out, command->completion);
  g_string_append(out, " ;;\n");
}

void generate_bash(GString *out) {
  g_autofree char *commands = join_words((CliCompletion){.words = cli_command_names});
  g_string_append(out, "# shellcheck shell=bash\n\n"
                       "_stagesim() {\n"
                       "  local current=$2 previous=$3 words=\n"
                       "  case \"${COMP_WORDS[1]} $previous ${current:0:1}\" in\n");
  CLI_EACH_COMMAND (command)
    add_bash_command(out, *command);
  g_string_append_printf(out,
                         "  esac\n"
                         "  ((COMP_CWORD > 1)) || words='%s --help --version'\n"
                         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                         "}\n\n"
                         "complete -F _stagesim stagesim\n",
                         commands);
}

static void add_zsh_offer(GString *out, const char *what, CliCompletion completion) {
  g_autofree char *words = join_words(completion);
  g_autofree char *label = g_strdelimit(g_strdup(what), ":", ' ');
  if (completion.files)
    g_string_append_printf(out, ":%s:_files", label);
  else
    g_string_append_printf(out, ":%s:(%s)", label, words);
}

static void add_zsh_command(GString *out, const CliCommand *command) {
  g_string_append_printf(out, "  %s) _arguments -S \"--help[Show help]\"", command->name);
  CLI_EACH_OPTION (each, command) {
    const CliOption *option = *each;
    g_autofree char *hint = make_hint(option->about);
    g_string_append_printf(out, " \\\n    \"%s--%s[%s]", option->repeatable ? "*" : "",
                           option->name, hint);
    if (option->value != NULL)
      add_zsh_offer(out, option->value, option->completion);
    g_string_append_c(out, '"');
  }
  if (command->operands != NULL) {
    g_string_append_printf(out, " \\\n    \"%s", command->max_operands > 1 ? "*" : "1");
    add_zsh_offer(out, command->operands, command->completion);
    g_string_append_c(out, '"');
  }
  g_string_append(out, " ;;\n");
}

void generate_zsh(GString *out) {
  g_string_append(out, "#compdef stagesim\n\nlocal -a subcommands=(\n");
  CLI_EACH_COMMAND (command) {
    g_autofree char *hint = make_hint((*command)->summary);
    g_string_append_printf(out, "  \"%s:%s\"\n", (*command)->name, hint);
  }
  g_string_append(out, ")\n\n"
                       "if ((CURRENT == 2)); then\n"
                       "  _describe command subcommands\n"
                       "  return\n"
                       "fi\n\n"
                       "shift words\n"
                       "((CURRENT--))\n"
                       "case $words[1] in\n");
  CLI_EACH_COMMAND (command)
    add_zsh_command(out, *command);
  g_string_append(out, "esac\n");
}

static void add_fish_offer(GString *out, CliCompletion completion) {
  g_autofree char *words = join_words(completion);
  if (completion.files)
    g_string_append(out, " -F");
  else
    g_string_append_printf(out, " -f -a '%s'", words);
}

static void add_fish_command(GString *out, const CliCommand *command) {
  g_autofree char *summary = make_hint(command->summary);
  g_autofree char *line =
      g_strdup_printf("\ncomplete -c stagesim -n '__stagesim_is %s'", command->name);
  g_string_append_printf(out, "\n\ncomplete -c stagesim -n __stagesim_is -f -a %s -d \"%s\"%s",
                         command->name, summary, line);
  add_fish_offer(out, command->completion);
  CLI_EACH_OPTION (option, command) {
    g_autofree char *hint = make_hint((*option)->about);
    g_string_append_printf(out, "%s -l %s -d \"%s\"", line, (*option)->name, hint);
    if ((*option)->value == NULL)
      continue;
    g_string_append(out, " -r");
    add_fish_offer(out, (*option)->completion);
  }
}

void generate_fish(GString *out) {
  g_string_append(out, "function __stagesim_is\n"
                       "    set -l words (commandline -opc)\n"
                       "    test \"$words[2]\" = \"$argv[1]\"\n"
                       "end\n\n"
                       "complete -c stagesim -l help -d 'Show help'\n"
                       "complete -c stagesim -n __stagesim_is -l version -d 'Show the version'");
  CLI_EACH_COMMAND (command)
    add_fish_command(out, *command);
  g_string_append_c(out, '\n');
}

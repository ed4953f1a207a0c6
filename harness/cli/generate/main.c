/* Writes the man pages and shell completions into a folder. Runs during the build. */
#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "cli/generate/generate.h"

/* Empties `text`. */
static gboolean save(const char *folder, const char *name, GString *text, GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  if (g_mkdir_with_parents(parent, 0777) != 0)
    return sim_fail_errno(error, errno, "cannot make %s", parent);
  gboolean saved = g_file_set_contents_full(path, text->str, (gssize)text->len,
                                            G_FILE_SET_CONTENTS_NONE, 0666, error);
  g_string_truncate(text, 0);
  return saved;
}

static gboolean generate(const char *folder, GError **error) {
  static const struct {
    const char *name;
    void (*generate)(GString *out);
  } completions[] = {
      {"bash/stagesim", generate_bash},
      {"zsh/_stagesim", generate_zsh},
      {"fish/stagesim.fish", generate_fish},
  };
  g_autoptr(GString) text = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(completions); i++) {
    completions[i].generate(text);
    if (!save(folder, completions[i].name, text, error))
      return FALSE;
  }
  CLI_EACH_COMMAND (command) {
    g_autofree char *name = g_strdup_printf("man1/stagesim-%s.1", (*command)->name);
    generate_man(text, *command);
    if (!save(folder, name, text, error))
      return FALSE;
  }
  generate_man(text, NULL);
  return save(folder, "man1/stagesim.1", text, error);
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  if (argc == 2 && generate(argv[1], &error))
    return EXIT_SUCCESS;
  fprintf(stderr, "%s\n", error != NULL ? error->message : "Usage: stagesim-generate FOLDER");
  return EXIT_FAILURE;
}

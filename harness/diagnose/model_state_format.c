/* A node's state as the text of a scenario and its fixture. */
#include "diagnose/model_state.h"

char *sim_state_quote(const char *text) {
  if (g_ascii_isalpha(text[0]) && g_ascii_strcasecmp(text, "null") != 0 &&
      text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./<>")] == '\0')
    return g_strdup(text);
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
  return json_to_string(node, FALSE);
}

static void append_quoted(GString *out, const char *before, const char *text, const char *after) {
  g_autofree char *quoted = sim_state_quote(text);
  g_string_append_printf(out, "%s%s%s", before, quoted, after);
}

static const char *access_of(const SimStateMount *mount) {
  return sim_name_of(&sim_access_mode_names, mount->seen->place.access);
}

/* The steps that run a job after the upgrade also make its stage. */
static gboolean is_made_by_a_step(const SimModelState *state, const SimStateMount *mount) {
  if (sim_csi_mount_is_target(mount->seen))
    return mount->job != NULL && mount->job->after_upgrade;
  gboolean later = FALSE;
  SIM_EACH_LINK (SimStateMount, target, state->mounts)
    if (target->source == mount->path) {
      if (!is_made_by_a_step(state, target))
        return FALSE;
      later = TRUE;
    }
  return later;
}

static void append_mounts(GString *out, const SimModelState *state, gboolean binds) {
  const char *key = binds ? "    binds:\n" : "    mounts:\n";
  SIM_EACH_LINK (SimStateMount, mount, state->mounts) {
    if ((mount->source != NULL) != binds || is_made_by_a_step(state, mount))
      continue;
    g_string_append(out, key);
    key = "";
    append_quoted(out, "      ", mount->path, binds ? ":\n        " : ": ");
    append_quoted(out, "", binds ? mount->source : mount->shows->ref, "\n");
  }
}

static void append_claims(GString *out, const SimModelState *state, const SimStateVolume *volume) {
  gboolean first = TRUE;
  SIM_EACH_LINK (SimStateMount, mount, state->mounts) {
    if (mount->volume != volume || mount->job == NULL || mount->job->after_upgrade)
      continue;
    if (first) {
      append_quoted(out, "  ", volume->ref, ":\n");
      g_string_append_printf(out, "    access_mode: %s\n    claims:\n", access_of(mount));
    }
    first = FALSE;
    append_quoted(out, "      - {job: ", mount->job->name, ", alloc: running");
    g_string_append_printf(out, ", mode: %s, access_mode: %s}\n",
                           mount->seen->place.read_only ? "read" : "write", access_of(mount));
  }
}

char *sim_model_state_format_fixture(const SimModelState *state) {
  GString *out = g_string_new("nodes:\n  " SIM_STATE_NODE ":\n    attached: [");
  SIM_EACH_LINK (SimStateVolume, volume, state->volumes)
    append_quoted(out, "", volume->ref, volume_link->next != NULL ? ", " : "]\n");
  append_mounts(out, state, FALSE);
  append_mounts(out, state, TRUE);

  g_autoptr(GString) claims = g_string_new(NULL);
  SIM_EACH_LINK (SimStateVolume, volume, state->volumes)
    append_claims(claims, state, volume);
  if (claims->len > 0)
    g_string_append_printf(out, "volumes:\n%s", claims->str);
  return g_string_free(out, FALSE);
}

char *sim_state_job_format_run(const SimStateJob *job) {
  GString *out = g_string_new(NULL);
  append_quoted(out, "  - run:\n      job: ", job->name, "\n      volumes:\n");
  SIM_EACH_LINK (SimStateMount, target, job->targets) {
    append_quoted(out, "        - {volume: ", target->volume->ref, ", access_mode: ");
    g_string_append_printf(out, "%s%s}\n", access_of(target),
                           target->seen->place.read_only ? ", read_only: true" : "");
  }
  return g_string_free(out, FALSE);
}

char *sim_state_job_format_checks(const SimStateJob *job) {
  GString *out = g_string_new(NULL);
  SIM_EACH_LINK (SimStateMount, target, job->targets) {
    append_quoted(out, "  - expect: {job: ", job->name, ", ");
    if (job->targets.length > 1)
      append_quoted(out, "volume: ", target->volume->ref, ", ");
    append_quoted(out, "sees: ", target->volume->ref, ", within: 2m}\n");
  }
  return g_string_free(out, FALSE);
}

static guint append_later_steps(GString *out, const SimModelState *state) {
  if (sim_version_compare(&state->staged_by, &state->release) == 0)
    return 0;
  g_string_append_printf(out,
                         "  # As it was found: the node has been upgraded under these mounts.\n"
                         "  - upgrade: {node: " SIM_STATE_NODE ", to: %s}\n",
                         state->release.text);
  guint n_steps = 1;
  SIM_EACH_LINK (SimStateJob, job, state->jobs)
    if (job->after_upgrade) {
      g_autofree char *run = sim_state_job_format_run(job);
      g_string_append(out, run);
      n_steps++;
    }
  return n_steps;
}

GString *sim_model_state_format_scenario(const SimModelState *state, const char *fixture,
                                         const SimVersion *servers, guint *out_n_steps) {
  GString *out = g_string_new(NULL);
  g_string_append_printf(out, "system: %s\nversions: [%s]\n", state->system->dialect->name,
                         servers->text);
  g_string_append_printf(out, "nodes: [{name: " SIM_STATE_NODE ", version: %s}]\n",
                         state->staged_by.text);
  g_string_append(out, state->stages ? "volumes:\n" : "plugin: {stage: false}\nvolumes:\n");
  SIM_EACH_LINK (SimStateVolume, volume, state->volumes) {
    append_quoted(out, "  - {id: ", volume->id, ", ");
    append_quoted(out, "namespace: ", volume->namespace, ", ");
    g_string_append_printf(out, "external_id: disk-%u}\n", volume->disk);
  }
  append_quoted(out, "fixture: ", fixture, "\nsteps:\n");
  *out_n_steps = append_later_steps(out, state);
  return out;
}

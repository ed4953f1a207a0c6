/* Which of a node's mounts go into the model. */
#include "diagnose/model_state.h"

static gboolean fits_a_fixture(const SimCsiMount *mount) {
  return mount->below == NULL && !mount->covered && mount->outer == NULL &&
         mount->place.access != SIM_ACCESS_NONE;
}

GPtrArray *sim_model_state_choose_mounts(const SimNodeMounts *node, gboolean *out_left_out) {
  g_autoptr(GHashTable) involved = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) unfit = g_hash_table_new(NULL, NULL);
  SIM_EACH_LINK (SimPluginRoot, root, node->roots)
    SIM_EACH_LINK (SimCsiMount, mount, root->all) {
      if (mount->involved)
        g_hash_table_add(involved, (gpointer)mount->place.volume);
      if (!fits_a_fixture(mount))
        g_hash_table_add(unfit, (gpointer)mount->place.volume);
      if (mount->outer != NULL)
        g_hash_table_add(unfit, (gpointer)mount->outer->place.volume);
    }

  GPtrArray *chosen = g_ptr_array_new();
  for (int targets = FALSE; targets <= TRUE; targets++)
    SIM_EACH_LINK (SimPluginRoot, root, node->roots)
      SIM_EACH_LINK (SimCsiMount, mount, root->all) {
        const char *id = mount->place.volume;
        if (sim_csi_mount_is_target(mount) != targets ||
            (g_hash_table_size(involved) > 0 && !g_hash_table_contains(involved, id)))
          continue;
        if (g_hash_table_contains(unfit, id))
          *out_left_out = TRUE;
        else
          g_ptr_array_add(chosen, mount);
      }
  return chosen;
}

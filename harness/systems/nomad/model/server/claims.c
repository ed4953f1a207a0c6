#include "systems/nomad/model/server/claims.h"

#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/users.h"

enum {
  WRITABLE_MODES = 1U << SIM_ACCESS_SINGLE_NODE_WRITER | 1U << SIM_ACCESS_MULTI_NODE_SINGLE_WRITER |
                   1U << SIM_ACCESS_MULTI_NODE_MULTI_WRITER,
};

static gboolean exists(const NomadClaim *claim) {
  return claim->state != SIM_CLAIM_NONE;
}

/* Whether the server takes it that the allocation has no more use for the volume. */
static gboolean is_over(const NomadVolume *volume, const NomadAlloc *alloc) {
  if (nomad_has(volume->server, NOMAD_CLIENT_TERMINAL))
    return alloc->collected || nomad_status_is_final(alloc->status);
  return nomad_alloc_is_terminal(alloc);
}

static NomadClaim past_claim(const NomadVolume *volume, const NomadHolder *holder) {
  if (exists(&holder->past) || !is_over(volume, holder->live.alloc))
    return holder->past;
  NomadClaim claim = holder->live;
  gboolean just_drop =
      claim.alloc->collected && !nomad_has(volume->server, NOMAD_MISSING_ALLOC_PAST);
  claim.state = just_drop ? SIM_CLAIM_READY_TO_FREE : SIM_CLAIM_UNPUBLISHING;
  return claim;
}

static void set_member(GTree *holders, NomadHolder *holder, gboolean is_member) {
  if (is_member)
    g_tree_insert(holders, holder, NULL);
  else
    g_tree_remove(holders, holder);
}

/* Follows any change to the holder or its allocation. */
static void update_indexes(NomadHolder *holder) {
  NomadVolume *volume = holder->volume;
  gboolean is_past = past_claim(volume, holder).state != SIM_CLAIM_NONE;
  set_member(volume->past, holder, is_past);
  set_member(volume->unstored, holder, is_past && !exists(&holder->past));
}

static NomadHolder *find_holder(const NomadVolume *volume, const NomadAlloc *alloc) {
  SIM_EACH_LINK (NomadHolder, holder, alloc->holders)
    if (holder->volume == volume)
      return holder;
  return NULL;
}

static int compare_ages(gconstpointer a, gconstpointer b) {
  return (int)((const NomadHolder *)a)->serial - (int)((const NomadHolder *)b)->serial;
}

static NomadHolder *find_or_add_holder(NomadVolume *volume, NomadAlloc *alloc) {
  NomadHolder *holder = find_holder(volume, alloc);
  if (holder != NULL)
    return holder;
  if (volume->past == NULL) {
    volume->past = g_tree_new(compare_ages);
    volume->unstored = g_tree_new(compare_ages);
  }
  holder = g_new(NomadHolder, 1);
  *holder = (NomadHolder){volume, alloc, volume->n_holders_made++, .link.data = holder,
                          .alloc_link.data = holder};
  g_queue_push_tail_link(&volume->holders, &holder->link);
  g_queue_push_tail_link(&alloc->holders, &holder->alloc_link);
  return holder;
}

static guint *slots_taken(NomadVolume *volume, const NomadClaim *claim) {
  return claim->read_only ? &volume->n_readers : &volume->n_writers;
}

/* A past claim with no live one takes no slot, but the watcher acts on it all the same. */
static void report(const NomadVolume *volume, const NomadHolder *holder) {
  sim_volume_set_claim(volume->sim, holder->alloc->sim,
                       exists(&holder->past) ? holder->past.state : SIM_CLAIM_TAKEN);
}

static void set_live(NomadVolume *volume, NomadHolder *holder, const NomadClaim *claim) {
  if (exists(&holder->live))
    (*slots_taken(volume, &holder->live))--;
  else
    nomad_users_add(holder);
  holder->live = *claim;
  holder->live.state = SIM_CLAIM_TAKEN;
  holder->past = (NomadClaim){0};
  update_indexes(holder);
  (*slots_taken(volume, claim))++;
  if (volume->modes.access == SIM_ACCESS_NONE)
    volume->modes.access = claim->modes.access;
  if (volume->modes.attachment == SIM_ATTACH_NONE)
    volume->modes.attachment = claim->modes.attachment;
}

static void free_holder(NomadVolume *volume, NomadHolder *holder) {
  sim_volume_set_claim(volume->sim, holder->alloc->sim, SIM_CLAIM_NONE);
  if (exists(&holder->live)) {
    (*slots_taken(volume, &holder->live))--;
    nomad_users_remove(holder);
  }
  g_tree_remove(volume->past, holder);
  g_tree_remove(volume->unstored, holder);
  g_queue_unlink(&holder->alloc->holders, &holder->alloc_link);
  g_queue_unlink(&volume->holders, &holder->link);
  g_free(holder);
  if (g_queue_is_empty(&volume->holders) && nomad_has(volume->server, NOMAD_REQUEST_MODES))
    volume->modes = (NomadModes){0};
}

gboolean nomad_volume_is_schedulable(const NomadVolume *volume, gboolean read_only) {
  guint modes = volume->modes.access != SIM_ACCESS_NONE ? 1U << volume->modes.access
                                                        : volume->info.access_modes;
  const NomadServer *server = volume->server;
  return nomad_plugin_record_health(server, SIM_PART_NODE) == NOMAD_PLUGIN_HEALTHY &&
         (!server->plugin.requires_controller ||
          nomad_plugin_record_health(server, SIM_PART_CONTROLLER) == NOMAD_PLUGIN_HEALTHY) &&
         (read_only || (modes & WRITABLE_MODES) != 0);
}

gboolean nomad_volume_has_write_slot(const NomadVolume *volume) {
  SimAccessMode mode = volume->modes.access;
  if (mode == SIM_ACCESS_NONE ||
      (mode == SIM_ACCESS_MULTI_NODE_MULTI_WRITER && nomad_has(volume->server, NOMAD_MULTI_WRITER)))
    return TRUE;
  return !sim_access_is_reader_only(mode) && volume->n_writers == 0;
}

NomadVolumeRef nomad_volume_ref(const NomadVolume *volume) {
  gboolean namespaced = nomad_has(volume->server, NOMAD_NS_STAGING);
  return (NomadVolumeRef){volume->sim, namespaced ? volume->sim->spec->namespace : NULL,
                          volume->info.external_id};
}

static gboolean has_writer_of_job(const NomadVolume *volume, const NomadJob *job) {
  SIM_EACH_LINK (NomadHolder, holder, volume->holders)
    if (exists(&holder->live) && !holder->live.read_only && holder->live.alloc->job == job)
      return TRUE;
  return FALSE;
}

/* The volume's mode decides, whatever the newcomer's is. */
static gboolean has_slot_for(const NomadVolume *volume, const NomadClaim *claim) {
  gboolean strict = nomad_has(volume->server, NOMAD_STRICT_CLAIMS);
  if (claim->read_only)
    return !strict || !sim_access_is_single_node(volume->modes.access) ||
           !nomad_volume_is_claimed(volume);
  return nomad_volume_has_write_slot(volume) ||
         (!strict && has_writer_of_job(volume, claim->alloc->job));
}

static gboolean admit(const NomadVolume *volume, const NomadClaim *claim, GError **error) {
  if (claim->alloc->collected)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "allocation missing");
  if (!nomad_volume_is_schedulable(volume, claim->read_only))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "volume is currently unschedulable");
  return has_slot_for(volume, claim) ||
         nomad_fail(error, NOMAD_ERROR_RETRY, "volume max claims reached");
}

static NomadHolder *first_in(GTree *holders) {
  GTreeNode *first = holders != NULL ? g_tree_node_first(holders) : NULL;
  return first != NULL ? g_tree_node_key(first) : NULL;
}

static void store_past_claims(NomadVolume *volume) {
  if (!nomad_has(volume->server, NOMAD_CHECKPOINTS))
    return;
  for (NomadHolder *holder; (holder = first_in(volume->unstored)) != NULL;) {
    holder->past = past_claim(volume, holder);
    update_indexes(holder);
    report(volume, holder);
  }
}

gboolean nomad_claims_take(NomadVolume *volume, const NomadClaim *claim, GError **error) {
  if (volume->modes.attachment != SIM_ATTACH_NONE &&
      volume->modes.attachment != claim->modes.attachment)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "cannot change attachment mode of claimed volume");
  const NomadHolder *known = find_holder(volume, claim->alloc);
  gboolean repeated =
      known != NULL && exists(&known->live) && known->live.read_only == claim->read_only;
  if (!repeated && !admit(volume, claim, error))
    return FALSE;

  store_past_claims(volume);
  if (!repeated) {
    NomadHolder *holder = find_or_add_holder(volume, claim->alloc);
    set_live(volume, holder, claim);
    report(volume, holder);
  }
  return TRUE;
}

void nomad_claims_checkpoint(NomadVolume *volume, const NomadClaim *claim) {
  if (claim->alloc != NULL) {
    NomadHolder *holder = find_or_add_holder(volume, claim->alloc);
    holder->past = *claim;
    holder->past.modes = (NomadModes){0};
    update_indexes(holder);
    if (claim->state == SIM_CLAIM_READY_TO_FREE)
      free_holder(volume, holder);
    else
      report(volume, holder);
  }
  store_past_claims(volume);
}

GArray *nomad_claims_list_past(const NomadVolume *volume) {
  GArray *claims = g_array_new(FALSE, FALSE, sizeof(NomadClaim));
  if (volume->past == NULL)
    return claims;
  for (GTreeNode *at = g_tree_node_first(volume->past); at != NULL; at = g_tree_node_next(at)) {
    NomadClaim claim = past_claim(volume, g_tree_node_key(at));
    g_array_append_val(claims, claim);
  }
  return claims;
}

gboolean nomad_claims_have_past(const NomadVolume *volume) {
  return volume->past != NULL && g_tree_nnodes(volume->past) > 0;
}

void nomad_claims_alloc_changed(const NomadAlloc *alloc) {
  SIM_EACH_LINK (NomadHolder, holder, alloc->holders)
    update_indexes(holder);
}

void nomad_claims_server_changed(const NomadVolume *volume) {
  SIM_EACH_LINK (NomadHolder, holder, volume->holders)
    update_indexes(holder);
}

void nomad_claims_load(NomadVolume *volume, const NomadClaim *claim) {
  NomadHolder *holder = find_or_add_holder(volume, claim->alloc);
  set_live(volume, holder, claim);
  if (claim->state != SIM_CLAIM_TAKEN)
    holder->past = *claim;
  update_indexes(holder);
  report(volume, holder);
}

void nomad_claims_free_all(NomadVolume *volume) {
  while (!g_queue_is_empty(&volume->holders))
    free_holder(volume, g_queue_peek_head(&volume->holders));
}

void nomad_claims_clear(NomadVolume *volume) {
  for (GList *link; (link = g_queue_pop_head_link(&volume->holders)) != NULL;)
    g_free(link->data);
  g_clear_pointer(&volume->past, g_tree_unref);
  g_clear_pointer(&volume->unstored, g_tree_unref);
}

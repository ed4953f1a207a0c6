#include "systems/nomad/model/client/hook.h"

#include "systems/nomad/model/client/registry.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

#define FIRST_BACKOFF (2 * SIM_SECOND)
#define LONGEST_BACKOFF SIM_MINUTE
#define DEADLINE (24 * SIM_HOUR)
#define PLUGIN_POLL (200 * SIM_MILLISECOND)
#define RESTORES_PER_EARLY_PLUGIN 5

typedef struct {
  NomadVolumeRef ref; /* All zero until the server has named the volume and its plugin. */
  NomadModes modes;
  const char *target; /* NULL unless it is mounted. */
} Record;

/* One of the allocation's volumes. */
typedef struct {
  NomadHook *hook;
  SimUse *use;
  NomadGrant grant;
  Record record;
  Record saved;
  gboolean retrying; /* Its unmount has failed, and it owes the server another release. */
} Request;

struct NomadHook {
  NomadClient *client;
  NomadAlloc *alloc;
  SimAlloc *sim;
  SIM_LIST(Request) requests;
  gboolean must_clean_up;
  guint n_cleaning_up;
  SimFiberFunc on_end;
  gpointer data;
  SimScope *retries; /* The unmounts that outlast post-run; NULL until there is one. */
  gboolean collected;
};

typedef struct {
  SimDuration next;
  SimTime give_up;
} Backoff;

typedef gboolean (*Phase)(Request *request, GError **error);

NomadHook *nomad_hook_new(NomadClient *client, NomadAlloc *alloc, SimAlloc *sim) {
  SimArena *arena = client->world->arena;
  NomadHook *hook = sim_arena_array(arena, NomadHook, 1);
  *hook = (NomadHook){.client = client,
                      .alloc = alloc,
                      .sim = sim,
                      .requests = {sim_arena_array(arena, Request, sim->uses.len), sim->uses.len}};
  for (guint i = 0; i < sim->uses.len; i++)
    hook->requests.items[i] = (Request){.hook = hook, .use = &sim->uses.items[i]};
  return hook;
}

static Backoff start_backoff(const NomadHook *hook) {
  return (Backoff){FIRST_BACKOFF, sim_now(hook->client->sched) + DEADLINE};
}

/* Waits before the next try, or returns FALSE if there is to be none. */
static gboolean back_off(const NomadHook *hook, Backoff *backoff) {
  SimSched *sched = hook->client->sched;
  SimDuration pause = backoff->next;
  backoff->next = MIN(2 * pause, LONGEST_BACKOFF);
  return sim_sleep(sched, pause) && sim_now(sched) < backoff->give_up;
}

static void note_failure(const Request *request, const char *action, const GError *error) {
  const NomadClient *client = request->hook->client;
  if (!sim_cancelled(client->sched))
    sim_world_note(client->world, client->node, request->use->volume, "%s cannot %s yet: %s",
                   request->hook->sim->name, action, error->message);
}

static NomadManager *wait_for_manager(NomadClient *client, GError **error) {
  if (nomad_has(client, NOMAD_PLUGIN_WAIT) && !nomad_registry_wait(client, error))
    return NULL;
  return nomad_registry_manager(client, error);
}

/* The plugin's own allocation is restored at the same time, and is seldom there at the first look.
 * A step does not wait for an allocation that the server has given up. */
static gboolean wait_for_restored_plugin(const NomadHook *hook) {
  SimSched *sched = hook->client->sched;
  if (sim_choose(sched, RESTORES_PER_EARLY_PLUGIN) == 1)
    return TRUE;
  return hook->sim->state == SIM_JOB_LOST ? sim_sleep(sched, PLUGIN_POLL)
                                          : sim_wait_for_batch(sched, PLUGIN_POLL);
}

static gboolean is_saved(const Request *request) {
  return request->saved.target != NULL && nomad_has(request->hook->client, NOMAD_RESTORE);
}

static gboolean restore(Request *request, GError **error) {
  NomadClient *client = request->hook->client;
  if (!is_saved(request))
    return TRUE;
  request->record = request->saved;
  if (wait_for_manager(client, error) == NULL)
    return FALSE;
  gboolean mounted = FALSE;
  int errnum = nomad_test_mount_point(client->node->root, request->saved.target, &mounted);
  if (errnum != 0)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "cannot examine the saved target path: %s",
                      g_strerror(errnum));
  if (mounted)
    sim_world_note(client->world, client->node, request->use->volume,
                   "%s finds its mount again, but is not added to the new usage tracker",
                   request->hook->sim->name);
  else
    request->record.target = NULL;
  return TRUE;
}

static void take_grant(Request *request) {
  request->record = (Record){.ref = request->grant.ref, .modes = request->grant.modes};
  if (!nomad_has(request->hook->client, NOMAD_NS_STAGING))
    request->record.ref.namespace = NULL;
}

static gboolean claim(Request *request, GError **error) {
  if (request->record.target != NULL)
    return TRUE;
  NomadHook *hook = request->hook;
  Backoff backoff = start_backoff(hook);
  for (;;) {
    g_autoptr(GError) refusal = NULL;
    if (nomad_server_claim(hook->client->server, hook->alloc, request->use, &request->grant,
                           &refusal))
      break;
    gboolean may_retry =
        refusal->code == NOMAD_ERROR_RETRY && nomad_has(hook->client, NOMAD_CLAIM_RETRY);
    if (may_retry)
      note_failure(request, "claim the volume", refusal);
    if (!may_retry || !back_off(hook, &backoff))
      return nomad_fail(error, NOMAD_ERROR_FAILED, "cannot claim the volume: %s", refusal->message);
  }
  take_grant(request);
  return TRUE;
}

static gboolean mount(Request *request, GError **error) {
  if (request->record.target != NULL)
    return TRUE;
  NomadManager *manager = wait_for_manager(request->hook->client, error);
  NomadUsage usage = nomad_usage_of(request->use, request->record.modes);
  return manager != NULL && nomad_manager_mount(manager, &request->grant, request->hook->sim,
                                                &usage, &request->record.target, error);
}

static gboolean for_all(NomadHook *hook, Phase phase, GError **error) {
  /* Nomad walks a map, so any volume may come first. */
  guint count = hook->requests.len;
  guint first = count > 1 ? sim_choose(hook->client->sched, count) : 0;
  for (guint i = 0; i < count; i++)
    if (!phase(&hook->requests.items[(first + i) % count], error))
      return FALSE;
  return TRUE;
}

static void save(NomadHook *hook) {
  if (!nomad_has(hook->client, NOMAD_RESTORE))
    return;
  SIM_EACH (request, hook->requests)
    request->saved = request->record;
}

gboolean nomad_hook_prerun(NomadHook *hook, GError **error) {
  /* A hook that keeps no records learns of its volumes only from a full set of claims. */
  hook->must_clean_up = nomad_has(hook->client, NOMAD_RESTORE);
  if (hook->requests.len > 0 && is_saved(&hook->requests.items[0]) &&
      !wait_for_restored_plugin(hook))
    return nomad_fail_cancelled(error);
  if (!for_all(hook, restore, error) || !for_all(hook, claim, error))
    return FALSE;
  hook->must_clean_up = TRUE;
  if (!for_all(hook, mount, error))
    return FALSE;
  save(hook);
  return TRUE;
}

const char *nomad_hook_target(const NomadHook *hook, guint index) {
  return hook->requests.items[index].record.target;
}

void nomad_hook_adopt(NomadHook *hook, guint index, const NomadGrant *grant) {
  Request *request = &hook->requests.items[index];
  request->grant = *grant;
  take_grant(request);
  NomadUsage usage = nomad_usage_of(request->use, grant->modes);
  request->record.target =
      nomad_manager_adopt(hook->client->registry.manager, &grant->ref, hook->sim, &usage);
  hook->must_clean_up = TRUE;
  save(hook);
}

static gboolean unmount(Request *request, GError **error) {
  if (request->record.ref.volume == NULL)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "without a claim its plugin is unknown");
  NomadManager *manager = nomad_registry_manager(request->hook->client, error);
  NomadUsage usage = nomad_usage_of(request->use, request->record.modes);
  return manager != NULL && nomad_manager_unmount(manager, &request->record.ref, request->hook->sim,
                                                  &usage, SIM_FOREVER, error);
}

static void release(gpointer data) {
  const Request *request = data;
  NomadClient *client = request->hook->client;
  gboolean read_only = request->use->spec->read_only && nomad_has(client, NOMAD_KEEP_RO);
  /* An error is only logged by Nomad. Whatever is left falls to the watcher. */
  nomad_server_release(client->server, request->hook->alloc, request->use->volume, read_only, NULL);
}

static void unmount_until_done(gpointer data) {
  Request *request = data;
  Backoff backoff = start_backoff(request->hook);
  while (!unmount(request, NULL) && back_off(request->hook, &backoff))
    continue;
  if (sim_cancelled(request->hook->client->sched))
    return;
  request->retrying = FALSE;
  release(request);
}

static void retry_unmount(Request *request) {
  NomadHook *hook = request->hook;
  if (hook->retries == NULL)
    hook->retries = sim_scope_new(hook->client->sched);
  request->retrying = TRUE;
  sim_spawn(hook->retries, unmount_until_done, request, NULL);
}

/* A collected allocation is destroyed as soon as post-run is over. That cancels even a call that is
 * under way, so a retry may unpublish and never unstage. */
static void destroy_if_due(NomadHook *hook) {
  NomadClient *client = hook->client;
  if (!hook->collected || hook->n_cleaning_up > 0 || !nomad_has(client, NOMAD_DESTROY_CANCELS))
    return;
  g_clear_pointer(&hook->retries, sim_scope_free);
  SIM_EACH (request, hook->requests) {
    if (!request->retrying)
      continue;
    request->retrying = FALSE;
    sim_world_note(client->world, client->node, request->use->volume,
                   "%s has been collected, so its unmount is given up", hook->sim->name);
    sim_spawn(client->agent, release, request, NULL);
  }
}

static void unmount_and_release(Request *request) {
  NomadClient *client = request->hook->client;
  if (!nomad_work(client->sched, NOMAD_TASK_TEARDOWN))
    return;
  gboolean unmounts = nomad_has(client, NOMAD_CLIENT_UNMOUNT);
  if (unmounts && !nomad_has(client, NOMAD_ASYNC_UNMOUNT)) {
    unmount_until_done(request);
    return;
  }
  g_autoptr(GError) error = NULL;
  if (unmounts && !unmount(request, &error)) {
    if (sim_cancelled(client->sched))
      return;
    sim_world_note(client->world, client->node, request->use->volume,
                   "%s cannot unmount, yet releases its claim while it retries: %s",
                   request->hook->sim->name, error->message);
    retry_unmount(request);
  }
  release(request);
}

static void clean_up(gpointer data) {
  Request *request = data;
  NomadHook *hook = request->hook;
  unmount_and_release(request);
  if (sim_cancelled(hook->client->sched) || --hook->n_cleaning_up > 0)
    return;
  hook->on_end(hook->data);
  destroy_if_due(hook);
}

void nomad_hook_postrun(NomadHook *hook, SimFiberFunc on_end, gpointer data) {
  if (!hook->must_clean_up || !nomad_has(hook->client, NOMAD_POSTRUN_RPC))
    return;
  hook->must_clean_up = FALSE;
  hook->n_cleaning_up = hook->requests.len;
  hook->on_end = on_end;
  hook->data = data;
  SIM_EACH (request, hook->requests)
    sim_spawn(hook->client->agent, clean_up, request, NULL);
}

void nomad_hook_collect(NomadHook *hook) {
  hook->collected = TRUE;
  destroy_if_due(hook);
}

void nomad_hook_forget(NomadHook *hook) {
  g_clear_pointer(&hook->retries, sim_scope_free);
  hook->must_clean_up = hook->collected = FALSE;
  hook->n_cleaning_up = 0;
  SIM_EACH (request, hook->requests) {
    request->record = (Record){0};
    request->retrying = FALSE;
  }
}

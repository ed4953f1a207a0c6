#include "systems/nomad/model/client/runner.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/model/client/hook.h"
#include "systems/nomad/model/client/updates.h"
#include "systems/nomad/model/pace.h"

#define EXITS_PER_LOST_DRIVER 4

NomadRunner *nomad_runner_new(NomadClient *client, const NomadOrder *order) {
  NomadRunner *runner = sim_arena_array(client->world->arena, NomadRunner, 1);
  *runner = (NomadRunner){.client = client,
                          .hook = nomad_hook_new(client, order->alloc, order->sim),
                          .order = *order,
                          .link = {.data = runner}};
  return runner;
}

static void set_status(NomadRunner *runner, NomadStatus status) {
  runner->status = status;
  nomad_client_status_changed(runner->client, runner);
}

static void postrun_ended(gpointer data) {
  NomadRunner *runner = data;
  if (!nomad_has(runner->client, NOMAD_REPORT_ONCE))
    nomad_client_status_changed(runner->client, runner);
}

/* The server hears of the end only with the next batch, so post-run usually gets there first. */
static void end(NomadRunner *runner, NomadStatus status) {
  set_status(runner, status);
  sim_cond_broadcast(&runner->ended);
  nomad_hook_postrun(runner->hook, postrun_ended, runner);
}

static void exit_task(NomadRunner *runner) {
  if (!runner->order.sim->task_running)
    return;
  sim_alloc_exit_task(runner->order.sim);
  if (runner->client->running && !runner->preparing)
    end(runner, runner->status == NOMAD_FAILED ? NOMAD_FAILED : NOMAD_COMPLETE);
}

static void kill_task(gpointer data) {
  NomadRunner *runner = data;
  NomadClient *client = runner->client;
  if (nomad_work(client->sched, NOMAD_TASK_KILL) &&
      nomad_task_clock_sleep(client->task_clock, runner->order.sim->run->stop_delay))
    exit_task(runner);
}

static void stop_task(NomadRunner *runner, NomadStatus outcome) {
  SimAlloc *sim = runner->order.sim;
  if (!sim->task_running) {
    end(runner, outcome);
    return;
  }
  if (outcome == NOMAD_FAILED)
    runner->status = NOMAD_FAILED;
  if (runner->exiting)
    return;
  runner->exiting = TRUE;
  sim_spawn(runner->client->tasks, kill_task, runner, NULL);
}

static void start_task(NomadRunner *runner) {
  SimAlloc *sim = runner->order.sim;
  if (!sim->task_running) {
    for (guint i = 0; i < sim->uses.len; i++)
      sim_use_set_target(&sim->uses.items[i], nomad_hook_target(runner->hook, i));
    sim_alloc_start_task(sim);
  }
  set_status(runner, NOMAD_RUNNING);
}

/* An allocation on this node is watched directly, and any other through the server. */
static gboolean wait_for_previous(NomadRunner *runner) {
  NomadClient *client = runner->client;
  NomadAlloc *previous = runner->order.previous;
  if (previous == NULL)
    return TRUE;
  NomadRunner *local = nomad_client_find_runner(client, runner->order.previous_sim);
  if (local == NULL)
    return nomad_server_wait_for_end(client->server, previous) &&
           nomad_link_wait(client->sched, nomad_server_link(client->server, client->node));
  return nomad_status_is_final(local->status) ||
         sim_cond_wait(client->sched, &local->ended, SIM_FOREVER) == SIM_WOKEN;
}

/* A task that did not outlive its agent may no longer be wanted. Only a system job's starts again
 * before the server has had its say. */
static gboolean wait_for_orders(const NomadRunner *runner) {
  NomadClient *client = runner->client;
  const SimAlloc *sim = runner->order.sim;
  return !client->awaits_orders || sim->task_running || sim->run->global ||
         sim_cond_wait(client->sched, &client->has_orders, SIM_FOREVER) == SIM_WOKEN;
}

static void prepare(gpointer data) {
  NomadRunner *runner = data;
  NomadClient *client = runner->client;
  if (!wait_for_previous(runner) || !nomad_work(client->sched, NOMAD_ALLOC_SETUP))
    return;
  g_autoptr(GError) error = NULL;
  gboolean ready = nomad_hook_prerun(runner->hook, &error);
  if ((ready && !wait_for_orders(runner)) || !nomad_work(client->sched, NOMAD_TASK_START))
    return;
  runner->preparing = FALSE;

  if (!ready) {
    sim_world_note(client->world, client->node, NULL, "%s fails in pre-run: %s",
                   runner->order.sim->name, error->message);
    if (nomad_has(client, NOMAD_PRERUN_KILLS))
      stop_task(runner, NOMAD_FAILED);
    else
      end(runner, NOMAD_FAILED);
  } else if (runner->order.stop || runner->destroyed) {
    stop_task(runner, NOMAD_COMPLETE);
  } else {
    start_task(runner);
  }
}

void nomad_runner_start(NomadRunner *runner) {
  if (nomad_status_is_final(runner->status)) {
    if (runner->status == NOMAD_COMPLETE && runner->order.sim->task_running)
      sim_alloc_exit_task(runner->order.sim);
    set_status(runner, runner->status);
  } else if (runner->order.stop) {
    if (runner->status == NOMAD_RUNNING)
      sim_world_note(runner->client->world, runner->client->node, NULL,
                     "%s was already told to stop, so it skips pre-run and will unmount nothing",
                     runner->order.sim->name);
    stop_task(runner, NOMAD_COMPLETE);
  } else {
    runner->preparing = TRUE;
    sim_spawn(runner->client->agent, prepare, runner, NULL);
    /* Even one that stays pending is reported, for its task's first event. */
    if (runner->status == NOMAD_PENDING)
      nomad_client_status_changed(runner->client, runner);
  }
}

void nomad_runner_adopt(NomadRunner *runner, guint index, const NomadGrant *grant) {
  SimAlloc *alloc = runner->order.sim;
  nomad_hook_adopt(runner->hook, index, grant);
  runner->status = NOMAD_RUNNING;
  runner->acknowledged = TRUE;
  const char *target = nomad_hook_target(runner->hook, index);
  if (sim_node_mount_at(runner->client->node, target) != NULL)
    sim_use_set_target(&alloc->uses.items[index], target);
  SIM_EACH (use, alloc->uses)
    if (use->target == NULL)
      return;
  sim_alloc_start_task(alloc);
}

static void stop_unless_preparing(NomadRunner *runner) {
  if (!runner->preparing && !nomad_status_is_final(runner->status))
    stop_task(runner, NOMAD_COMPLETE);
}

void nomad_runner_destroy(NomadRunner *runner) {
  runner->destroyed = TRUE;
  stop_unless_preparing(runner);
  nomad_hook_collect(runner->hook);
}

void nomad_runner_update(NomadRunner *runner, const NomadOrder *order) {
  if (order->collected) {
    runner->order.collected = TRUE;
    nomad_runner_destroy(runner);
    return;
  }
  runner->order = *order;
  if (order->unknown)
    set_status(runner, runner->status);
  if (order->stop)
    stop_unless_preparing(runner);
}

/* The volumes stay mounted, and the hook hears nothing of it. */
static void restart_task(gpointer data) {
  NomadRunner *runner = data;
  if (sim_wait_for_batch(runner->client->sched, NOMAD_RESTART_DELAY) &&
      !nomad_status_is_final(runner->status))
    start_task(runner);
}

gboolean nomad_runner_exit(NomadRunner *runner, gboolean succeeds) {
  SimAlloc *sim = runner->order.sim;
  if (!sim->task_running)
    return FALSE;
  /* A task that was told to stop may exit as it likes. */
  gboolean is_failure = !runner->exiting && !(succeeds && sim->run->batch);
  if (is_failure && runner->restarts < nomad_run_keys(sim->run)->restarts) {
    runner->restarts++;
    sim_alloc_exit_task(sim);
    if (runner->client->running && !runner->preparing) {
      set_status(runner, NOMAD_PENDING);
      sim_spawn(runner->client->agent, restart_task, runner, NULL);
    }
    return TRUE;
  }
  if (!runner->exiting)
    runner->status = is_failure ? NOMAD_FAILED : NOMAD_COMPLETE;
  exit_task(runner);
  return TRUE;
}

gboolean nomad_runner_lose_driver(NomadRunner *runner) {
  NomadClient *client = runner->client;
  if (!runner->destroyed || runner->preparing || nomad_status_is_final(runner->status) ||
      sim_choose(client->sched, EXITS_PER_LOST_DRIVER) != 1)
    return FALSE;
  sim_world_note(client->world, client->node, NULL,
                 "the agent shuts down without waiting for %s, which takes its task for ended",
                 runner->order.sim->name);
  end(runner, NOMAD_COMPLETE);
  return TRUE;
}

void nomad_runner_forget(NomadRunner *runner) {
  runner->destroyed = runner->preparing = FALSE;
  runner->unreported = FALSE;
  nomad_hook_forget(runner->hook);
}

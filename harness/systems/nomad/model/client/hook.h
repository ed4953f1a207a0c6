/* The CSI hook: what an allocation does about its volumes before its task starts and after it ends.
 */
#pragma once

#include "systems/nomad/model/client/state.h"

/* It lives in the world's arena, and what it saves outlasts the agent. */
NomadHook *nomad_hook_new(NomadClient *client, NomadAlloc *alloc, SimAlloc *sim);

/* Restores, claims and mounts, each for all volumes before the next. Stopping the allocation does
 * not interrupt it. */
gboolean nomad_hook_prerun(NomadHook *hook, GError **error);

/* Where pre-run mounted the allocation's volume number `index`. */
const char *nomad_hook_target(const NomadHook *hook, guint index);

/* Starts to unmount and release each volume, and returns. It calls `on_end` when all are done.
 * Without a pre-run since the agent started it does nothing. */
void nomad_hook_postrun(NomadHook *hook, SimFiberFunc on_end, gpointer data);

/* The client has collected the allocation. */
void nomad_hook_collect(NomadHook *hook);

/* The agent has stopped, and all but the saved records are lost. */
void nomad_hook_forget(NomadHook *hook);

/* Takes the state that a pre-run would have left, for the mount with this index. */
void nomad_hook_adopt(NomadHook *hook, guint index, const NomadGrant *grant);

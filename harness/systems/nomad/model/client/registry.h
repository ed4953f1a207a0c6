/* One part of the plugin on one client: its task, its registration, its health and its volume
 * manager. */
#pragma once

#include "systems/nomad/model/client/state.h"

/* Brings up the first allocation, healthy from the start. */
void nomad_registry_install(NomadRegistry *registry, guint alloc);

/* Has that allocation be unhealthy from the start, and stay so. */
void nomad_registry_make_ill(NomadRegistry *registry);

/* From now on a probe could meet a fault, so none is left out. */
void nomad_registry_expect_probe_faults(NomadRegistry *registry);

/* Makes `alloc` the plugin's allocation on this node, or stops the plugin if that is 0. */
void nomad_registry_follow(NomadRegistry *registry, guint alloc);

/* The agent has started, or has stopped and its fibers have unwound. */
void nomad_registry_restore(NomadRegistry *registry);
void nomad_registry_forget(NomadRegistry *registry);

/* Waits up to a minute for the node plugin to be registered. */
gboolean nomad_registry_wait(NomadClient *client, GError **error);

/* Returns the registered plugin's manager, once it has one. It lives until the agent stops. */
NomadManager *nomad_registry_manager(NomadClient *client, GError **error);

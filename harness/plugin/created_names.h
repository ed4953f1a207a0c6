/* Which storage a request is about. CreateVolume names it by a name, and other calls by its ID. */
#pragma once

#include "world/world.h"

typedef struct {
  SimWorld *world;
  GHashTable *created;  /* Name to SimBacking. */
  GHashTable *expected; /* Name to the SimVolume that is about to be created under it. */
} SimCreatedNames;

void sim_created_names_init(SimCreatedNames *names, SimWorld *world);
void sim_created_names_clear(SimCreatedNames *names);

/* Each borrows `name`. The first is for sim_plugin_expect_create(), and the second for when
 * CreateVolume has answered with `backing`. */
void sim_created_names_expect(SimCreatedNames *names, const char *name, SimVolume *volume);
void sim_created_names_add(SimCreatedNames *names, const char *name, SimBacking *backing);

/* For a CreateVolume, the storage that has the name, else that which the name was announced for.
 * NULL if the request names none. */
SimBacking *sim_created_names_resolve(const SimCreatedNames *names, const SimRequest *request);

/* The logged calls that a filter of `expect` passes. Neither function heeds its `skip`. */
#pragma once

#include "world/world.h"

/* Repeats included. */
guint64 sim_call_filter_count(SimWorld *world, const SimCallFilter *filter);

/* Returns a new array of their SimEvent, in order. */
GPtrArray *sim_call_filter_list(SimWorld *world, const SimCallFilter *filter);

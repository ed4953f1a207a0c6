/* Runs a Mesos scenario whose own `expect` steps make the test's assertions. */
#pragma once

#include <criterion/criterion.h>

#include "support/run.h"

#define ONE_DISK "volumes: [{id: v, external_id: v}]\n"
#define ONE_RAW_DISK "volumes: [{id: v, external_id: v, preprovisioned: true}]\n"

/* Fails the test unless test_broken() gives `broken` on each of a few seeds. `head` is the keys of
 * the scenario that come before its steps. */
void assert_breaks(const char *broken, const char *head, const char *steps);
void assert_passes(const char *head, const char *steps);

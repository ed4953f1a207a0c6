/* Pieces of the scenarios that these tests run. */
#pragma once

#include <criterion/criterion.h>

#include "support/run.h"

#define ON(version) "versions: [" version "]\n"
#define ONE_VOLUME "volumes: [{id: data}]\n"
#define TWO_VOLUMES "volumes: [{id: one}, {id: two}]\n"
#define TWO_NODES "nodes: [n1, n2]\n"
#define STEPS "steps:\n"

#define RUN(job) "- run: {job: " job ", volume: data}\n"
#define RUN_WITH(job, keys) "- run: {job: " job ", volume: data, " keys "}\n"
#define SHARED "access_mode: multi-node-multi-writer"
#define EXPECT(keys) "- expect: {" keys "}\n"
#define CALLS(call, count) EXPECT("call: " call "Volume, count: " #count)

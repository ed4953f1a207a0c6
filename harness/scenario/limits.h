/* The most that a scenario file may ask for. docs/scenarios.md states the same figures. */
#pragma once

enum {
  /* A file, with its fixtures. The second and third count an alias as all that it stands for. */
  SIM_MAX_FILE_BYTES = 16 * 1024 * 1024,
  SIM_MAX_EXPANDED_BYTES = 64 * 1024 * 1024,
  SIM_MAX_VALUES = 2000000,
  SIM_MAX_NESTING = 32,
  SIM_MAX_SCENARIOS = 10000,

  /* A scenario. */
  SIM_MAX_STEPS = 100000,
  SIM_MAX_ALLOCS = 100000, /* The sum of `count` over all runs. */
  SIM_MAX_NODES = 1000,
  SIM_MAX_VOLUMES = 100000,
  SIM_MAX_VERSIONS = 1000,
  SIM_MAX_DATA_BYTES = 16 * 1024 * 1024, /* All `files`, and the `data` of all writes. */

  /* A job. */
  SIM_MAX_COUNT = 1000,
  SIM_MAX_MOUNTS = 64,

  /* A value. */
  SIM_MAX_NAME_BYTES = 128,
  SIM_MAX_EXTERNAL_ID_BYTES = 255,
  SIM_MAX_LINE_BYTES = 4096,
  SIM_MAX_PATH_BYTES = 1024,
  SIM_MAX_PATH_PARTS = 64,
  SIM_MAX_PATH_PART_BYTES = 255,
};

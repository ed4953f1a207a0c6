/* What a Go program prints when it fails. */
#pragma once

typedef enum {
  SIM_GO_NO_FAILURE,
  SIM_GO_PANIC,           /* The first line of what it prints before it exits. */
  SIM_GO_RECOVERED_PANIC, /* In the handler of an HTTP request. The program goes on. */
  SIM_GO_MACHINE_LIMIT,   /* The machine had no more memory, threads or descriptors for it. */
} SimGoFailure;

SimGoFailure sim_go_failure_in(const char *line);

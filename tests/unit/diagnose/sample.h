/* Writes mount tables for tests, and tells what is found in them. */
#pragma once

#include "diagnose/diagnose.h"

#define ALLOC_A "aaaaaaaa-0000-4000-8000-000000000001"
#define ALLOC_B "bbbbbbbb-0000-4000-8000-000000000002"
#define ONE_WRITER "/rw-file-system-single-node-writer"
#define MANY_WRITERS "/rw-file-system-multi-node-multi-writer"
#define PLUGIN "/opt/nomad/client/csi/node/plugin"
#define STAGE(volume, mode) PLUGIN "/staging/" volume mode
#define TARGET(alloc, volume, mode) PLUGIN "/per-alloc/" alloc "/" volume mode

/* A row of mountinfo. `id` is the mount's, and its parent's. */
#define ROW(id, device, directory, path, source)                                                   \
  id " " device " " directory " " path " rw - " source " rw\n"
#define TOP ROW("1 0", "8:1", "/", "/", "ext4 /dev/sda1")
#define DISK(id, minor, path) ROW(id " 1", "252:" minor, "/", path, "ext4 /dev/rbd" minor)

/* What Nomad prints, less the members that say nothing here. */
#define ALLOC(id, namespace, job, status)                                                          \
  "{\"ID\": \"" id                                                                                 \
  "\", \"Namespace\": \"" namespace "\", \"JobID\": \"" job "\", "                                 \
                                    "\"NodeID\": \"n\", \"ClientStatus\": \"" status "\"}\n"
#define VOLUME(namespace, id, external_id, more)                                                   \
  "{\"ID\": \"" id "\", \"Namespace\": \"" namespace "\", \"PluginID\": \"plugin\", "              \
                                                     "\"ExternalID\": \"" external_id "\"" more    \
                                                     "}\n"
#define CLAIM(alloc) ", \"WriteAllocs\": {\"" alloc "\": null}"
#define NO_CLAIM ", \"WriteAllocs\": {}"

/* Returns new evidence with `text` read. The test fails if it cannot be. */
SimEvidence *test_read_evidence(const char *text);

/* Returns a new string of the rules that are broken, sorted, with "?" after each that is only
 * likely: "path-collision? wrong-volume". */
char *test_findings(const SimEvidence *evidence);

#define test_expect_findings(text, expected)                                                       \
  do {                                                                                             \
    g_autoptr(SimEvidence) read = test_read_evidence(text);                                        \
    g_autofree char *found = test_findings(read);                                                  \
    cr_expect_str_eq(found, expected, "found \"%s\", not \"%s\"", found, expected);                \
  } while (0)

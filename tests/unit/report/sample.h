/* Records made event by event, so that these tests do not change whenever a model does. */
#pragma once

#include <criterion/criterion.h>

#include "report/report.h"
#include "report/terminal.h"

typedef struct {
  SimRecord record;
  SimScenario scenario;
  SimResult result;
  SimKnownBug bug;

  GArray *steps;
  GPtrArray *volumes;
  GPtrArray *events;
  GArray *violations;
  guint step; /* That events are logged in. */
  SimTime now;
} Sample;

/* A run of "dir/test.yaml" on Nomad 1.7.7 in which nothing has happened yet. */
Sample *sample_new(SimStatus status);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

/* Strings given to these are borrowed; sample_text() makes ones that live as long as the sample. */
const char *sample_text(Sample *sample, const char *format, ...) G_GNUC_PRINTF(2, 3);

void sample_volume(Sample *sample, const char *ref, const char *external_id);
void sample_known_bug(Sample *sample, SimRule breaks);

/* Step N is on line 10 + N. NULL begins the grace period. */
void sample_step(Sample *sample, const char *text);

/* Logs an event on node n1, unless it names another, a millisecond after the last. */
SimEvent *sample_log(Sample *sample, SimEvent event);

/* A successful call that changed something. */
SimEvent *sample_call(Sample *sample, SimCall call, const char *volume, const char *staging_path,
                      const char *target_path);

/* A stage, or with `target_path` a publish, of `volume` that really mounts `shown`. */
void sample_mount(Sample *sample, const char *volume, const char *shown, const char *staging_path,
                  const char *target_path);

void sample_break(Sample *sample, SimRule rule, const char *volume, const char *message);

/* Two volumes on one staging path, and a failed step after it. */
Sample *sample_collision(void);

/* These return new strings. */
char *sample_diagnosis(const Sample *sample);
char *sample_report(Sample *sample, void (*report)(GString *, SimRecords));

#define assert_contains(text, part)                                                                \
  cr_assert(strstr((text), (part)) != NULL, "no \"%s\" in:\n%s", (part), (text))
#define assert_lacks(text, part)                                                                   \
  cr_assert(strstr((text), (part)) == NULL, "\"%s\" is in:\n%s", (part), (text))

/* Compares with tests/data/report/NAME, or rewrites that if STAGESIM_TEST_UPDATE is set. */
void assert_golden(const char *name, const char *text);

#include <criterion/criterion.h>

#include "support/run.h"

/* Breaks `expect` in step 2, then detach-while-mounted in step 4. */
#define BROKEN                                                                                     \
  "- expect: {job: a, state: stopped}\n"                                                           \
  "- busy: {job: a}\n"                                                                             \
  "- stop: {job: a}\n"

static void check(const char *steps, const char *known_bugs, SimStatus status) {
  g_autofree char *yaml = g_strdup_printf("versions: [1.11.3]\n"
                                          "volumes: [{id: data}]\n"
                                          "steps:\n"
                                          "- run: {job: a, volume: data}\n"
                                          "%s"
                                          "known_bugs: [%s]\n",
                                          steps, known_bugs);
  g_autoptr(SimResult) result = test_run(yaml);
  g_autofree char *cause = test_describe(result);
  cr_assert_eq(result->status, status, "with [%s]: %s", known_bugs, cause);
}

Test(verdict, when_nothing_breaks) {
  check("", "", SIM_STATUS_PASSED);
  check("", "{breaks: wrong-volume, versions: '<1.8.0'}", SIM_STATUS_PASSED);
  check("", "{breaks: wrong-volume}", SIM_STATUS_FIXED);
}

Test(verdict, a_known_bug_must_be_the_cause) {
  check(BROKEN, "", SIM_STATUS_FAILED);
  check(BROKEN, "{breaks: expect, step: 2}", SIM_STATUS_REPRODUCED);
  check(BROKEN, "{breaks: detach-while-mounted}", SIM_STATUS_FAILED);
}

Test(verdict, every_known_bug_must_show_at_its_step) {
  check(BROKEN, "{breaks: expect, step: 2}, {breaks: detach-while-mounted, step: 4}",
        SIM_STATUS_REPRODUCED);
  check(BROKEN, "{breaks: expect, step: 2}, {breaks: detach-while-mounted, step: 3}",
        SIM_STATUS_FAILED);
  check(BROKEN, "{breaks: expect, step: 2}, {breaks: dead-mount}", SIM_STATUS_FAILED);
}

Test(verdict, then_must_name_every_consequence) {
  check(BROKEN, "{breaks: expect, step: 2, then: [detach-while-mounted]}", SIM_STATUS_REPRODUCED);
  check(BROKEN, "{breaks: expect, step: 2, then: []}", SIM_STATUS_FAILED);
}

Test(verdict, a_race_need_not_show) {
  check("", "{breaks: wrong-volume, sometimes: true}", SIM_STATUS_PASSED);
  check("", "{breaks: wrong-volume, sometimes: true}, {breaks: dead-mount}", SIM_STATUS_FIXED);
  check(BROKEN, "{breaks: expect, step: 2, sometimes: true}", SIM_STATUS_REPRODUCED);
  check(BROKEN, "{breaks: expect, step: 2}, {breaks: dead-mount, sometimes: true}",
        SIM_STATUS_REPRODUCED);
}

Test(verdict, a_race_that_does_not_show_explains_nothing) {
  check(BROKEN, "{breaks: dead-mount, sometimes: true}", SIM_STATUS_FAILED);
  check(BROKEN,
        "{breaks: expect, step: 2, then: []},"
        "{breaks: dead-mount, sometimes: true, then: [detach-while-mounted]}",
        SIM_STATUS_FAILED);
}

static SimStatus after_a_collision(const char *steps) {
  g_autofree char *yaml =
      g_strconcat("versions: [1.7.7]\n"
                  "known_bugs: [wrong-volume]\n"
                  "volumes: [{id: data, namespace: prod}, {id: data, namespace: dev}, other]\n"
                  "steps:\n"
                  "- run: {job: api, volume: prod/data}\n"
                  "- run: {job: test, volume: dev/data}\n"
                  "- run: {job: unrelated, volume: other}\n",
                  steps, NULL);
  g_autoptr(SimResult) result = test_run(yaml);
  return result->status;
}

Test(verdict, a_known_bug_excuses_only_its_volumes_and_their_jobs) {
  cr_assert_eq(after_a_collision("- expect: {job: api, state: failed}\n"), SIM_STATUS_REPRODUCED);
  cr_assert_eq(after_a_collision("- expect: {volume: prod/data, attached: []}\n"),
               SIM_STATUS_REPRODUCED);
  cr_assert_eq(after_a_collision("- expect: {job: unrelated, state: failed}\n"), SIM_STATUS_FAILED);
  cr_assert_eq(after_a_collision("- expect: {volume: other, attached: []}\n"), SIM_STATUS_FAILED);
  cr_assert_eq(after_a_collision("- expect: {call: DeleteVolume}\n"), SIM_STATUS_FAILED);
}

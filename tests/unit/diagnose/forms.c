/* One node in each form that people paste: a target on the node's own disk, and a healthy volume.
 */
#include <criterion/criterion.h>

#include "sample.h"
#include "systems/all.h"

#define DATA_STAGE STAGE("data", ONE_WRITER)
#define DATA_A TARGET(ALLOC_A, "data", ONE_WRITER)
#define LOGS_STAGE STAGE("logs", ONE_WRITER)
#define LOGS_B TARGET(ALLOC_B, "logs", ONE_WRITER)
#define ROW_1 DISK("2", "0", DATA_STAGE)
#define ROW_2 DISK("3", "0", DATA_A)
#define ROW_3 ROW("4 1", "8:1", LOGS_STAGE, LOGS_B, "ext4 /dev/sda1")
#define OWN_DISK "/dev/sda1[" LOGS_STAGE "]"

/* Every mount has to be there, in one table. */
static void expect_node(const char *text, gsize len, const char *expected) {
  g_autoptr(SimEvidence) evidence = sim_diagnose_new_evidence(sim_all_systems());
  g_autoptr(GError) error = NULL;
  if (!sim_evidence_read(evidence, "pasted", text, len, &error))
    cr_assert_fail("%s in\n%s", error->message, text);
  cr_assert_eq(evidence->tables.length, 1, "%s", text);
  g_autoptr(GString) paths = g_string_new(NULL);
  SIM_EACH_LINK (SimMountRow, row, ((const SimMountTable *)evidence->tables.head->data)->rows)
    g_string_append(paths, g_str_equal(row->path, "/") ? "" : row->path);
  cr_expect_str_eq(paths->str, DATA_STAGE DATA_A LOGS_B, "%s", text);
  g_autofree char *found = test_findings(evidence);
  cr_expect_str_eq(found, expected, "%s in\n%s", found, text);
}

Test(forms, that_name_the_directory) {
  const char *const texts[] = {
      TOP ROW_1 ROW_2 ROW_3,
      "root@n1:~# grep csi /proc/self/mountinfo\n" ROW_1 ROW_2 ROW_3 "root@n1:~# \n",
      "[ops@n1 ~]$ grep " DATA_STAGE " /proc/1/mountinfo\n" ROW_1
      "[ops@n1 ~]$ grep alloc\n" ROW_2 ROW_3,
      "Here is /proc/self/mountinfo:\n\n```console\n$ cat it\n" ROW_1 ROW_2 ROW_3 "```\nThanks!\n",
      ROW_1 "3 1 252:0 / " DATA_A " rw – ext4 /dev/rbd0 rw\n" ROW_3,
      "> " ROW_1 "> " ROW_2 "> " ROW_3,
      "12:" ROW_1 "13:" ROW_2 "--\n20:" ROW_3,
      "/proc/1/mountinfo:" ROW_1 "/proc/1/mountinfo:" ROW_2 "/proc/1/mountinfo:" ROW_3,
      "n1: " ROW_1 "n1: " ROW_2 "n1: " ROW_3,
      "\xef\xbb\xbf" ROW_1 "\r\n\t" ROW_2 ROW_2 "\r" ROW_3,
      ROW_1 "3\xc2\xa0"
            "1 252:0 / \033[01;31m\033[K" DATA_A "\033[m\033[K rw - ext4 /dev/rbd0 rw\r\n" ROW_3,

      "TARGET SOURCE FSTYPE OPTIONS\n/ /dev/sda1 ext4 rw\n├─" DATA_STAGE
      "  /dev/rbd0 ext4 rw,noat\n"
      "│ └─" DATA_A " /dev/rbd0 ext4 rw\n└─" LOGS_B " " OWN_DISK " ext4 rw\n",
      "|-" DATA_STAGE " /dev/rbd0 ext4 rw\n| `-" DATA_A " /dev/rbd0 ext4 r\n`-" LOGS_B " " OWN_DISK
      " ext4 rw\n",
      "├─" DATA_STAGE "\n│      /dev/rbd0 ext4 rw\n├─" DATA_A
      "\n│      /dev/rbd0 ext4 rw\n└─" LOGS_B "\n       " OWN_DISK "\n              ext4 rw\n",
      "SOURCE TARGET\n/dev/rbd0 ├─" DATA_STAGE "\n/dev/rbd0 ├─" DATA_A "\n" OWN_DISK " └─" LOGS_B,
      "TARGET=\"" DATA_STAGE "\" SOURCE=\"/dev/rbd0\"\nTARGET=\"" DATA_A "\" SOURCE=\"/dev/rbd0\"\n"
      "TARGET=\"" LOGS_B "\" SOURCE=\"" OWN_DISK "\"\n",
      "{\"filesystems\": [{\"target\": \"" DATA_STAGE
      "\", \"source\": \"/dev/rbd0\", \"children\":\n"
      "[{\"target\": \"" DATA_A "\", \"source\": \"/dev/rbd0\"}]},\n"
      "{\"target\": \"" LOGS_B "\", \"source\": \"" OWN_DISK "\"}]}",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    expect_node(texts[i], strlen(texts[i]), "wrong-volume");

  gsize len = 0;
  g_autofree char *wide = g_convert(texts[0], -1, "UTF-16", "UTF-8", NULL, &len, NULL);
  expect_node(wide, len, "wrong-volume");
}

Test(forms, that_lack_it_leave_a_doubt) {
  const char *const texts[] = {
      "/dev/sda1 on / type ext4 (rw)\n/dev/rbd0 on " DATA_STAGE " type ext4 (rw,noatime)\n"
      "/dev/rbd0 on " DATA_A " type ext4 (ro) [label]\n/dev/sda1 on " LOGS_B " type ext4 (rw)\n",
      "/dev/root / ext4 rw 0 0\n/dev/rbd0 " DATA_STAGE " ext4 rw 0 0\n"
      "/dev/rbd0 " DATA_A " ext4 rw 0 0\n/dev/root " LOGS_B " ext4 rw 0 0\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    expect_node(texts[i], strlen(texts[i]), "wrong-volume?");
}

Test(forms, a_blank_in_a_path_is_kept) {
  const char *const texts[] = {
      ROW("2 1", "8:1", "/", "/my\\040disk", "ext4 /dev/sda1"),
      "/dev/sda1 on /my disk type ext4 (rw)",
      "└─/my disk   /dev/sda1 ext4 rw",
      "/my\\x20disk /dev/sda1 ext4 rw",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(SimEvidence) evidence = test_read_evidence(texts[i]);
    const SimMountTable *table = evidence->tables.head->data;
    cr_expect_str_eq(((const SimMountRow *)table->rows.head->data)->path, "/my disk");
  }
}

Test(forms, a_source_is_not_taken_for_a_prompt_or_a_host) {
  const SimPair cases[] = {
      {"//files/share$ on /mnt type cifs (rw)", "//files/share$"},
      {"remote: on /mnt type fuse.rclone (rw)", "remote:"},
      {"remote: /mnt fuse.rclone rw 0 0", "remote:"},
      {"SOURCE TARGET FSTYPE OPTIONS\n$ findmnt | grep mnt\n/mnt /dev/sdb ext4 rw", "/dev/sdb"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SimEvidence) evidence = test_read_evidence(cases[i].key);
    const SimMountTable *table = evidence->tables.head->data;
    cr_expect_str_eq(((const SimMountRow *)table->rows.head->data)->source, cases[i].value);
  }
}

Test(forms, the_tables_of_two_nodes_are_kept_apart) {
#define OTHER_NODE ROW_1 DISK("5", "0", TARGET(ALLOC_B, "data", ONE_WRITER))
  test_expect_findings("root@n1:~# cat\n" ROW_1 ROW_2 "root@n2:~# cat\n" OTHER_NODE, "");
  test_expect_findings("First:\n" ROW_1 ROW_2 "Second:\n" OTHER_NODE, "");
  test_expect_findings(TOP ROW_1 ROW_2 TOP OTHER_NODE, "");
}

Test(forms, what_cannot_be_read_is_refused_with_its_line) {
  const SimPair cases[] = {
      {ROW_1 "3 1 252:0 / /opt/nomad/cli\nent/csi rw - ext4 /dev/rbd0 rw\n", "pasted:2: this line"},
      {"/dev/rbd0 on /opt/nomad/cli\nent type ext4 (rw)\n", "pasted:1: this line"},
      {TOP "/dev/rbd0  10G  1G  9G  10% " DATA_A "\n", "pasted:2: this line"},
      {TOP "/dev/rbd0 " DATA_A " ext4 rw\n", "pasted:2: this line"},
      {TOP "[\n  {\"ID\": \"hunter2\",\n", "pasted:2: the JSON"},
      {"{\"kind\": \"hunter2\"}", "pasted:1: this JSON"},
      {"[{}, 1]", "pasted:1: this JSON"},
      {"# hunter2\njob \"web\" {\n}\n", "nomad job run -output"},
      {"id = \"data\"\nplugin_id = \"hunter2\"\n", "nomad volume status -json"},
      {"ID = data\nPlugin ID    = hunter2\n", "with -json"},
      {"", "no mount table"},
      {"$ mount | grep hunter2\n$\n", "no mount table"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SimEvidence) evidence = sim_diagnose_new_evidence(sim_all_systems());
    g_autoptr(GError) error = NULL;
    const char *text = cases[i].key;
    cr_assert_not(sim_evidence_read(evidence, "pasted", text, strlen(text), &error), "%s", text);
    cr_expect(strstr(error->message, cases[i].value) != NULL, "%s", error->message);
    cr_expect_null(strstr(error->message, "hunter2"));
  }
}

# Input: a list of reports. A run that has no verdict, or not the one expected, is an error.

def path: .file | split("/")[-2:] | join("/");
def line: "| \(join(" | ")) |";
def source: "[\(split("/") | if .[4] == "kubernetes" then .[-1] else .[4] end)](\(.))";

def cell:
  if . == null then ""
  # A known bug that is a race need not show in every run.
  elif (.status | IN("reproduced", "passed")) and .known_bugs != [] then "**bug**"
  elif .status == "passed" then "ok"
  else error("\(.file) on \(.version): \(.status)") end;

[.[].runs[] | select(.status != "skipped")]
| (map(.version) | unique | sort_by(split(".") | map(tonumber))) as $releases
| (["Scenario", "Source"] + $releases | line, "|\(map("---") | join("|"))|"),
  (group_by(path)[] | . as $runs
    | [(.[0] | "[\(.name)](../scenarios/kubernetes/\(path))", (.links[:1] | map(source) | join(""))),
       ($releases[] as $release | $runs | map(select(.version == $release))[0] | cell)]
    | line)

# Input: the library's report on the model. $report[0]: its report on real binaries.

def key: .file | sub(".*scenarios/nomad/"; "");
def topic: key | split("/")[0];
def by_release: sort_by(.version | split(".") | map(tonumber));

def cell:
  if . == null or .status == "skipped" then "–"
  elif .status == "reproduced" then "**bug**"
  elif .status == "passed" then "ok"
  else error("\(.file) on \(.version): \(.status)") end;

def cause: [.[] | select(.status == "reproduced") | .violations[0].rule] | unique
  | map("`\(.)`") | join(", ");
def title: "[\(.name)](../scenarios/nomad/\(key))";
def source: .links[0] | "[\(if test("hashicorp/nomad") then split("/")[-1] else split("/")[4] end)](\(.))";
def line: "| \(join(" | ")) |";
def header: line, "|\(map("---") | join("|"))|";

($report[0].runs | map(select(.engine == "real"))) as $real
| ($real | by_release | map(.version) | reduce .[] as $v ([]; . - [$v] + [$v])) as $releases
| (.runs | group_by(key) | map(
    (.[0] | key) as $key
    | {model: ., real: ($real | map(select(key == $key and .status != "skipped")))}
    | if .real == [] and (.model[0].tags | index("model-only") | not)
      then error("\($key) has no real run") else . end)) as $scenarios

| ($scenarios | map(select(.real != [])) | group_by(.model[0] | topic)[]
    | "## \(.[0].model[0] | topic | (.[:1] | ascii_upcase) + .[1:])", "",
      (["Scenario", "Source"] + $releases + ["First to break"] | header),
      (.[] | .real as $runs
        | [(.model[0] | title, source),
           ($releases[] as $v | $runs | map(select(.version == $v))[0] | cell),
           ($runs | cause)] | line),
      ""),

  "## Model only", "",
  (["Scenario", "Source", "On the model"] | header),
  ($scenarios[] | select(.real == []) | .model
    | [(.[0] | title, source), (by_release | map("\(.version) \(cell)") | join(", "))] | line)

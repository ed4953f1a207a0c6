#!/usr/bin/env bats
# The generator of scenarios, and the counting of differences on reports that are planted.

load ../e2e/common
load ../e2e/cli

differ() {
  /usr/bin/python3 -B "$ROOT/scripts/differ.py" --program "$STAGESIM" --out kept \
    --nomad ./nomad-1.11.3 "$@"
}

# Writes scenarios 1 to $2 into the folder $1.
generate() {
  mkdir "$1"
  PYTHONPATH=$ROOT/scripts /usr/bin/python3 -B - "$@" <<'END'
import sys
from pathlib import Path
from random_scenario import scenario_text
for seed in range(1, int(sys.argv[2]) + 1):
    Path(sys.argv[1], f"{seed}.yaml").write_text(scenario_text(seed, "1.7.7"))
END
}

# Keeps standard input as scenario $1, and the status $2 and broken rules $3 as the binary's report.
plant() {
  mkdir -p kept/1.11.3
  cat >"kept/1.11.3/$1.yaml"
  echo "{\"runs\": [{\"status\": \"$2\", \"reason\": null, \"repeats\": 1, \"broke\": {${3:-}}}]}" \
    >"kept/1.11.3/$1.json"
}

quiet() {
  echo 'steps: [wait: 1s]'
}

@test "random scenarios are valid, follow from their seeds, and use every verb that Nomad has" {
  generate first 400
  run -0 "$STAGESIM" check first
  generate second 400
  diff -r first second

  "$STAGESIM" run first --seed 0 --disk memory --json report.json >/dev/null || true
  jq -e 'all(.runs[]; .status | IN("passed", "failed"))' report.json
  mapfile -t verbs < <("$STAGESIM" schema |
    jq -r '.definitions["nomad.step"] | [.. | .properties? | objects][0] | keys[]')
  ((${#verbs[@]} > 20))
  for verb in "${verbs[@]}"; do
    [[ $verb == expect ]] || grep -rqE "(^  - |, [{])$verb(:|$)" first || {
      echo "no scenario has the verb $verb"
      return 1
    }
  done
}

@test "kept reports are compared without a run, and a miss fails" {
  fake_nomad 1.11.3
  quiet | plant 1 passed
  failing a | plant 2 failed '"expect": 1'
  failing a | plant 3 passed
  racy | plant 4 passed
  run -0 differ --count 4
  [[ $output == *"false alarm kept/1.11.3/3.yaml"*"race        kept/1.11.3/4.yaml"* ]]
  [[ $output == *"1  both pass"*"1  both fail, and"*"0  miss"*"1  false alarm on some"* ]]

  quiet | plant 5 failed '"dead-mount": 1'
  failing a | plant 6 failed '"expect": 1, "dead-mount": 1'
  run -1 differ --count 100 --kept
  [[ $output == *"Of 6 scenarios"*"2  miss"* ]]
}

@test "a binary that cannot run gives no verdict, and that fails too" {
  need_fuse
  fake_nomad 1.11.3
  run -1 differ --count 1
  [[ $output == *"1  no verdict" ]]
  run -1 differ --nomad /bin/true
  [[ $output == *"is not Nomad" ]]
}

#!/usr/bin/env bats
# `stagesim bugs`, and what the library has to say for it.

load common
load cli

# Saves a scenario as $1.yaml, with the known bug $2. The other arguments are more lines.
with_bug() {
  passing "title of $1" "known_bugs: [{symptom: $1, $2}]" "${@:3}" >"$1.yaml"
}

# Prints the jq expression $1 for each bug that the other arguments list.
each_bug() {
  "$STAGESIM" bugs "${@:2}" --json - 2>/dev/null | jq -r "[.bugs[] | $1] | join(\", \")"
}

@test "a release's bugs come worst harm first, whatever the order of the files" {
  with_bug a 'breaks: expect, step: 1, impact: minor'
  with_bug b 'breaks: leaked-mount, then: [expect]'
  with_bug c 'breaks: stuck-claim'
  with_bug d 'breaks: double-staging, then: [detach-while-mounted]'
  with_bug e 'breaks: unstage-while-published'
  with_bug f 'breaks: wrong-volume'
  [[ $(each_bug '.symptom + " " + .impact' nomad@1.7.7 .) == \
    "f data, e data, d data, c outage, b leak, a minor" ]]
}

@test "bugs of other releases, other systems and switched models are left out, and so are repeats" {
  with_bug mine 'breaks: wrong-volume'
  cp mine.yaml mine-again.yaml
  with_bug older 'breaks: wrong-volume, versions: "<1.7.7"'
  with_bug lacking 'breaks: wrong-volume' 'requires: ">=1.8.0"'
  with_bug swarm 'breaks: wrong-volume' 'system: swarm'
  with_bug switched 'breaks: wrong-volume' 'switches: {ns_staging: false}'
  with_bug pinned 'breaks: wrong-volume' 'nodes: [{name: n1, version: 1.6.3}]'
  [[ $(each_bug .symptom nomad@1.7.7 .) == mine ]]
}

@test "scenarios that state one symptom are one bug, which ends with the last of them" {
  with_bug a 'breaks: wrong-volume, versions: "<1.9.0"'
  { sed 's/<1.9.0"/<1.8.0", link: its-own/' a.yaml && echo 'versions: [1.7.7]'; } >b.yaml
  sed 's/<1.9.0"/<1.7.0", link: in-passing/' a.yaml >0.yaml
  [[ $(each_bug '"\(.link) \(.fixed_in)"' nomad@1.7.7 .) == "its-own 1.9.0" ]]
  [[ $(each_bug '"\(.group) \(.file)"' nomad@1.7.7 --to 1.8.4 .) == "remaining ./a.yaml" ]]
}

@test "--to groups the bugs, and adds the hazards of just that upgrade" {
  with_bug a 'breaks: wrong-volume, versions: "<1.8.0"'
  with_bug b 'breaks: wrong-volume, versions: "<1.11.0"'
  with_bug c 'breaks: wrong-volume, versions: ">=1.9.0"'
  with_bug d 'breaks: wrong-volume, versions: ">=1.8.0", upgrade_from: "<1.8.0"'
  with_bug e 'breaks: wrong-volume, versions: ">=1.8.0 <1.9.0"'
  shown='"\(.symptom) \(.group) \(.fixed_in)"'
  [[ $(each_bug "$shown" nomad@1.7.7 --to 1.9.7 .) == \
    "a fixed 1.8.0, b remaining 1.11.0, c new null, d hazard null" ]]
  [[ $(each_bug "$shown" nomad@1.8.0 --to nomad@v1.9.7 .) == \
    "b remaining 1.11.0, c new null, e fixed 1.9.0" ]]
  run -0 "$STAGESIM" bugs nomad@1.7.7 --to 1.9.7 .
  [[ $output == *"1 fixed, 1 remaining, 1 new, 1 hazard "*"Fixed (1)"*a.yaml*"Remaining (1)"*b.yaml* ]]
  [[ $output == *"New (1)"*c.yaml*"Hazards of the upgrade itself (1)"*d.yaml ]]
}

@test "a release that cannot run a bug's scenario has not fixed it" {
  with_bug a 'breaks: wrong-volume' 'requires: "<1.8.0 || >=1.10.0"'
  [[ $(each_bug .group nomad@1.7.7 --to 1.9.7 .) == remaining ]]
}

@test "a workaround is named only on the releases on which its scenario passes" {
  with_bug a 'breaks: wrong-volume, workaround: ways/out.yaml'
  mkdir ways
  passing 'Do this' 'requires: ">=1.6.0"' \
    'known_bugs: [{versions: ">=1.9.0", breaks: leaked-mount}]' >ways/out.yaml
  for case in '1.5.6 null' '1.7.7 Do this' '1.9.7 null'; do
    [[ $(each_bug 'select(.symptom == "a").workaround | tostring' "nomad@${case%% *}" .) == "${case#* }" ]]
  done
  run -2 "$STAGESIM" bugs nomad@1.7.7 a.yaml
  [[ $output == *"a.yaml:2: the workaround ways/out.yaml is not among the scenarios" ]]
}

@test "a release is spelled out, and one past the library's last is taken for that" {
  run -0 "$STAGESIM" bugs swarm@25.0 --to 27
  [[ $output == *"Docker Swarm 25.0.0 to 27.0.0: "* ]]
  run -0 "$STAGESIM" bugs nomad@9.0.0
  [[ ${lines[0]} == *"the library ends at Nomad "*"9.0.0 is taken to have the same bugs" ]]
  [[ $(each_bug .symptom nomad@9.0.0) == *"with one name get the same storage"* ]]
}

@test "a system without a model has its bugs listed too" {
  with_bug a 'breaks: wrong-volume, versions: "<1.24.0"' 'system: kubernetes'
  [[ $(each_bug '"\(.group) \(.fixed_in)"' kubernetes@1.23.6 --to 1.34.3 .) == "fixed 1.24.0" ]]
}

@test "a bad release is refused" {
  while IFS='|' read -r arguments said; do
    # shellcheck disable=SC2086
    run -2 "$STAGESIM" bugs $arguments
    [[ $output == *"$said"* ]]
  done <<'END'
|bugs needs SYSTEM@VERSION
1.7.7|such as nomad@1.9.7
nomda@1.7.7|unknown system
nomad@0.9.0|not modelled
nomad@1.7.7 --to soon|--to: "soon" is not a version
nomad@1.7.7 --to 1.6.3|no upgrade from Nomad 1.7.7
nomad@1.7.7 --to swarm@25.0.0|no upgrade from Nomad 1.7.7
END
}

@test "the library's worst bug of Nomad 1.7.7 has its public fix, its link and a workaround" {
  run -0 "$STAGESIM" bugs nomad@1.7.7
  [[ ${lines[1]} == "  data    A job is given the volume with the same ID in another namespace" ]]
  [[ ${lines[2]} == *"Fixed in    1.8.0 (Enterprise: 1.7.8)" && ${lines[3]} == *"unique across"* ]]
  [[ ${lines[4]} == *nomad/pull/20532 && ${lines[5]} == *" nomad/collisions/namespace-collision.yaml" ]]
}

@test "every known bug of the library says what goes wrong, and has a link" {
  run -0 /usr/bin/python3 - "$ROOT/scenarios" <<'END'
import pathlib, sys, yaml
for file in sorted(pathlib.Path(sys.argv[1]).rglob("*.yaml")):
    for scenario in yaml.safe_load_all(file.read_text()):
        for bug in scenario.get("known_bugs", []):
            if "symptom" not in bug:
                print(file, "has a known bug with no symptom")
            if not (bug.get("link") or scenario.get("links")):
                print(file, "has a known bug with no link")
END
  [[ -z $output ]]
}

@test "each workaround passes on every release for which it is named" {
  for target in nomad@{1.0.4,1.3.5,1.5.6,1.7.7,1.9.7,1.11.3} swarm@{23.0.6,29.6.0}; do
    mapfile -t files < <("$STAGESIM" bugs "$target" --json - 2>/dev/null |
      jq -r '.bugs[].workaround_file // empty')
    ((${#files[@]} > 0))
    run -0 each_run .status --disk memory --target "$target" "${files[@]}"
    [[ $output =~ ^(passed ?)+$ ]] || { echo "on $target" && false; }
  done
}

@test "a hazard is listed for just the upgrades on which its scenario shows it" {
  while read -r file to releases; do
    for from in $releases; do
      sed "s/^\(nodes: .*version: \)[0-9.]*/\1$from/" "$ROOT/scenarios/$file" >upgrade.yaml
      # shellcheck disable=SC2016
      shown=$(each_run '.known_bugs[0].breaks as $rule | any(.violations[]; .rule == $rule)' \
        upgrade.yaml --disk memory --seed 0 --target "${file%%/*}@$to" || true)
      listed=$("$STAGESIM" bugs "${file%%/*}@$from" --to "$to" --json - 2>/dev/null |
        jq --arg file "$file" 'any(.bugs[]; .group == "hazard" and (.file | endswith($file)))')
      echo "$file from $from: shown $shown, listed $listed"
      [[ $shown == "$listed" ]]
    done
  done <<'END'
nomad/upgrades/old-client.yaml 1.11.3 1.5.6 1.6.10 1.6.11 1.7.7 1.7.8 1.8.0
nomad/upgrades/old-and-new-stage.yaml 1.11.3 1.5.6 1.6.10 1.6.11 1.7.7 1.7.8 1.8.0
mesos/upgrades/published-before-the-flag.yaml 1.11.0 1.7.0 1.7.1 1.7.2
END
}

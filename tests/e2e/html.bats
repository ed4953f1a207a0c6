#!/usr/bin/env bats
# The HTML report in headless Chromium. browser.py fails if the page throws or uses the network.
# bats file_tags=slow,bulk

load common

setup() {
  need_program chromium
  need_program python3
  [[ $EUID == 0 ]] && namespace=(--net) || namespace=(--net --map-current-user)
  unshare "${namespace[@]}" true || unavailable "no network namespace can be made"
  page=$BATS_TEST_TMPDIR/report.html
}

make_page() {
  "$STAGESIM" run --disk memory --html "$page" "$@" >/dev/null || [[ $? == 1 ]]
}

# browse FRAGMENT [ACTION VALUE]...
browse() {
  run -0 "$BATS_TEST_DIRNAME/browser.py" "$page#$1" "${@:2}"
}

# An expression for the text of all that a selector matches, joined with "|".
texts() {
  echo "[...document.querySelectorAll('$1')].map(e => e.textContent).join('|')"
}

@test "the matrix has a column for each version, and opens on the run with a cause" {
  make_page "$ROOT/tests/acceptance/namespace-collision.yaml"
  browse "" print "$(texts '#matrix th')" print "$(texts '#matrix td')" \
    print "$(texts '#timeline .event.cause b')" print "$(texts 'tbody.cause .number')" \
    print "$(texts '#mounts .wrong')"
  [[ ${lines[0]} == "nomad|1.6.3|1.7.7|1.9.7|1.11.3|Same volume ID in two namespaces" ]]
  [[ ${lines[1]} == "● reproduced|● reproduced|✓ passed|✓ passed" ]]
  [[ ${lines[2]} == *wrong-volume* ]]
  [[ ${lines[3]} == "step 3" ]]
  [[ ${lines[4]} == "prod/data ✗ not dev/data"*"per-alloc/<test>/"* ]]
}

@test "a step is chosen by address, click, key or slider, and the mounts follow" {
  make_page "$ROOT/tests/acceptance/namespace-collision.yaml"
  mounts=$(texts '#mounts .volume')
  browse "run=4&step=1" print "$mounts" \
    click 'tbody[data-step="3"] a' print "$mounts" \
    press j press j print "$mounts" print location.hash \
    print 'document.getElementById("step").focus()' press ArrowRight print "$(texts '#mounts li')"
  [[ ${lines[0]} == "prod/data|prod/data" ]]
  [[ ${lines[1]} == "dev/data|dev/data|prod/data|prod/data" ]]
  [[ ${lines[2]} == "dev/data|dev/data" ]]
  [[ ${lines[3]} == "#run=4&step=5" ]]
  [[ ${lines[5]} == "nothing mounted" ]]
}

@test "each node has a lane" {
  make_page "$ROOT/tests/data/report/verdicts.yaml"
  browse "" print "$(texts '#timeline thead th')" \
    print "$(texts '#timeline td:nth-child(3) .mount .volume')" \
    print "$(texts '#timeline td:nth-child(4) .mount .volume')"
  [[ $output == $'time|cluster|n1|n2\ndata|data\nlogs|logs' ]]
}

@test "the keyboard alone filters the matrix and opens a run" {
  make_page "$ROOT/tests/data/report/verdicts.yaml"
  browse "run=4" press / press Tab press ArrowDown press Enter print "$(texts h2)" \
    press / type skipped print "$(texts '#matrix tr:not([hidden]) th[scope=row]')"
  [[ $output == $'● reproducedReproduces\nIs skipped' ]]
}

@test "the whole library makes a page on which a linked run is in sight" {
  make_page "$ROOT/scenarios" --seed 0
  browse "run=150" print 'const cell = document.querySelector("a[data-run=\"150\"]");
    const {x, y, width, height} = cell.getBoundingClientRect();
    cell.contains(document.elementFromPoint(x + width / 2, y + height / 2))'
  [[ $output == True ]]
}

@test "the library's page opens on its worst bug, with the mount tree in sight, and names stagesim" {
  make_page "$ROOT"/scenarios/nomad/{claims,collisions}
  browse "" size 1280x720 print "$(texts '.symptom')" print "$(texts '#matrix thead th:first-child')" \
    print 'const tree = document.querySelector("#mounts").getBoundingClientRect();
      scrollY === 0 && tree.top > 0 && tree.bottom < innerHeight' \
    print "$(texts '#mounts .wrong b')" print "$(texts h1)"
  [[ ${lines[0]} == "Bug: A job is given the volume with the same ID in another namespace" ]]
  [[ ${lines[1]} == "nomad: collisions|nomad: claims" ]]
  [[ ${lines[2]} == True && ${lines[3]} == " ✗ not dev/data" ]]
  [[ ${lines[4]} == "$("$STAGESIM" --version)" ]]
}

@test "the matrix can show only the scenarios on which versions differ" {
  make_page "$ROOT"/tests/acceptance/{lifecycle,namespace-collision}.yaml \
    "$ROOT/tests/data/report/harm.yaml" --target nomad@1.7.7 --target nomad@1.11.3
  browse "" click '#differing' print "$(texts '#matrix tr:not([hidden]) th[scope=row]')" \
    click 'a[data-run="5"]' print "$(texts '.violations .harm')"
  [[ ${lines[0]} == "A job gets the wrong volume|Same volume ID in two namespaces" ]]
  [[ ${lines[-1]} == "→ job two now gets EIO" ]]
}

@test "the page follows the reader's colour scheme, and survives a bad address" {
  make_page "$ROOT/tests/data/report/verdicts.yaml"
  background='getComputedStyle(document.body).backgroundColor'
  browse "run=99&step=x" scheme light print "$background" scheme dark print "$background" \
    print "$(texts h2)" click 'a[data-run="5"]' print "$(texts 'dd pre')"
  [[ ${lines[0]} != "${lines[1]}" ]]
  [[ ${lines[2]} == "✗ failedFails" ]]
  [[ ${lines[3]} == *">=1.8.0"* ]]
}

@test "a long run is drawn a stretch at a time, with its cause in view" {
  {
    echo "volumes:"
    seq -f '  - {id: v%g}' 200
    echo "steps:"
    seq 200 | sed 's/.*/  - run: {job: j&, volume: v&}/'
    echo "  - expect: {job: j1, state: stopped}"
  } >"$BATS_TEST_TMPDIR/long.yaml"
  make_page "$BATS_TEST_TMPDIR/long.yaml"
  first='document.querySelector("#timeline tbody").dataset.step'
  browse "" print "$(texts '.event.cause b')" print "$first" click button.more print "$first"
  [[ ${lines[0]} == expect ]]
  ((lines[2] < lines[1]))
}

@test "hostile text stays text, and the policy stops any script but the page's own" {
  make_page "$ROOT/tests/data/report/hostile.yaml"
  browse "" print "$(texts h2)" print "JSON.stringify($(texts '#timeline'))" \
    print "document.querySelectorAll('img, i, u, .about b, a[href^=javascript]').length"
  [[ ${lines[0]} == *"</script><img src=x onerror=document.title='owned'>"* ]]
  [[ ${lines[1]} == *'<i>'*'\\u202'[eE]*'<u>'* && ${lines[2]} == 0 ]]

  sed -i 's|</body>|<script>document.title = "planted"</script>&|' "$page"
  run -1 "$BATS_TEST_DIRNAME/browser.py" "$page" print document.title
  [[ ${lines[0]} != planted && $output == *"Content Security Policy"* ]]
}

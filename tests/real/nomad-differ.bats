#!/usr/bin/env bats
# A small sample of `./dev differ`.
# bats file_tags=bulk

load nomad

# Any seeds would do, were the model perfect. These are quick, and on each the model either breaks a
# rule, so that there can be no miss, or passes on thousands of schedules. Check that again after a
# change to the generator.
@test "the model misses nothing on random scenarios" {
  need_release 1.7.7
  local old=$NOMAD
  need_release 1.11.3
  run -0 /usr/bin/python3 -B "$ROOT/scripts/differ.py" --program "$STAGESIM" --nomad "$NOMAD" \
    --old-nomad "$old" --seed 5003 --count 7 --jobs 7 --out "$BATS_TEST_TMPDIR"
  [[ $output == *[1-9]"  both pass"*[1-9]"  both fail, and"*" 0  miss"* ]]
}

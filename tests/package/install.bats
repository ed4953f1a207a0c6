#!/usr/bin/env bats
# `cmake --install` and the Debian package, used away from the checkout.

load ../e2e/common
load commands

setup_file() {
  export BUILD=${STAGESIM%/*} PREFIX="$BATS_FILE_TMPDIR/moved here"
  cmake --install "$BUILD" --prefix "$BATS_FILE_TMPDIR/installed" >/dev/null
  mv "$BATS_FILE_TMPDIR/installed" "$PREFIX"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  touch some.yaml
}

# Tries the installation under $1, whose library must be all of the checkout's.
works() {
  diff <("$1/bin/stagesim" list) \
    <("$STAGESIM" list "$ROOT/scenarios" | sed "s|^$ROOT|$1/share/stagesim|")
  run_bugs_and_diagnose "$1/bin/stagesim"
  /usr/bin/python3 "$ROOT/tests/e2e/links.py" "$1/share/doc/stagesim"
  cmp "$ROOT/CHANGELOG.md" "$1/share/doc/stagesim/CHANGELOG.md"
}

# Makes the package once, and unpacks it into ./root and ./control.
unpack_package() {
  need_program dpkg-shlibdeps
  [[ -d $BATS_FILE_TMPDIR/deb ]] || cpack --config "$BUILD/CPackConfig.cmake" -B "$BATS_FILE_TMPDIR/deb"
  dpkg-deb --extract "$BATS_FILE_TMPDIR"/deb/stagesim_*.deb root
  dpkg-deb --control "$BATS_FILE_TMPDIR"/deb/stagesim_*.deb control
}

@test "an installation works, wherever it is moved" {
  works "$PREFIX"
  "$STAGESIM" schema | cmp - "$PREFIX/share/stagesim/scenario.schema.json"
}

@test "the Debian package is complete, and works" {
  unpack_package
  grep '^Depends:.*libcurl4.*libfuse3' control/control
  (cd root/usr/share && ls man/man1/stagesim{,-run}.1.gz bash-completion/completions/stagesim \
    zsh/vendor-completions/_stagesim fish/vendor_completions.d/stagesim.fish \
    stagesim/scenario.schema.json doc/stagesim/docs/commands.md)
  works "$PWD/root/usr"
}

@test "the package's profile is put in place only for AppArmor 4, and never over another" {
  unpack_package
  export DPKG_ROOT=$PWD/root
  profile=root/etc/apparmor.d/stagesim
  mkdir -p root/etc/apparmor.d/abi
  control/postinst configure
  [[ ! -e $profile ]]

  touch root/etc/apparmor.d/abi/4.0
  control/postinst configure
  control/prerm upgrade
  grep -x '  userns,' $profile
  control/prerm remove
  [[ ! -e $profile ]]

  echo mine >$profile
  control/postinst configure
  control/prerm remove
  [[ $(<$profile) == mine ]]
}

@test "each command has a man page that renders cleanly and has all its options" {
  need_program man
  man=(env LC_ALL=C MANWIDTH=100 man --warnings -M "$PREFIX/share/man")
  for command in $("$STAGESIM" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
    run -0 --separate-stderr "${man[@]}" stagesim
    [[ $output == *"stagesim-$command(1)"*"EXIT STATUS"* && -z ${stderr-unset} ]]
    run -0 --separate-stderr "${man[@]}" "stagesim-$command"
    [[ $output == *SYNOPSIS* && -z $stderr ]]
    for option in $("$STAGESIM" help "$command" | grep -oP '^  \K--[a-z-]+'); do
      [[ $output == *"  $option"* ]]
    done
  done
}

# Each of these prints what its shell offers at the end of the line $1.

offers_of_fish() {
  # shellcheck disable=SC2016
  fish --no-config -c 'source $argv[1]; complete --do-complete $argv[2]' \
    "$PREFIX/share/fish/vendor_completions.d/stagesim.fish" "$1"
}

# Types the line and a tab at an interactive shell, $2, which has first been given $3. What the line
# has become is what gets printed.
type_at() {
  HOME=$PWD TERM=xterm timeout 120 zsh -f -s -- "$@" <<'END'
zmodload zsh/zpty
zpty shell "PS1=rea'dy>' $2"
zpty -r shell reply '*ready>*'
zpty -w shell "stagesim() { echo \"got:\${*}:end\"; }; $3; echo set\"\"up"
zpty -r shell reply '*setup*ready>*'
zpty -w shell "$1"$'\t'
zpty -r shell reply '*got:*:end*'
zpty -d shell
print -r -- "${reply##*got:}"
END
}

offers_of_bash() {
  type_at "$1" "bash --norc" "source '$PREFIX/share/bash-completion/completions/stagesim'"
}

offers_of_zsh() {
  type_at "$1" "zsh -f" \
    "fpath=('$PREFIX/share/zsh/site-functions' \$fpath); autoload compinit; compinit -uD"
}

completes() {
  need_program zsh
  need_program "$1"
  while IFS='|' read -r line wanted; do
    offers=$("offers_of_$1" "stagesim $line" </dev/null)
    echo "$line: $offers"
    [[ $offers == *"$wanted"* ]]
  done <<'END'
doc|doctor
run --fail|--fail-on-known
run --disk mem|memory
run --verbose so|some.yaml
run --json so|some.yaml
run --target sw|swarm@
explain wrong-v|wrong-volume
help sch|schema
END
}

@test "bash completes commands, options and values" {
  completes bash
}

@test "zsh completes commands, options and values" {
  completes zsh
}

@test "fish completes commands, options and values" {
  completes fish
}

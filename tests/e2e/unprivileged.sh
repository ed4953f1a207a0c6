#!/usr/bin/env bash
# Usage: unprivileged.sh COMMAND [ARGUMENT...]
#
# Runs a command as an ordinary user. For anyone but root that is the caller. For root it is
# "nobody", in a private mount namespace with
#   - a /dev/fuse of its own that anyone can open, as on a desktop;
#   - a way to the working directory and to each argument that is an absolute path, even beneath a
#     folder that only root can enter.
# The host's device and permissions stay as they are.
set -euo pipefail

if ((EUID != 0)); then
  exec "$@"
fi
if [[ ${1:-} != --inside ]]; then
  exec unshare --mount --propagation private "$BASH" "$0" --inside "$@"
fi
shift

as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
scratch=/dev/shm

# Covers each folder above a path that keeps the user out, and puts the path back from its copy.
open_way_to() {
  local path=$1 copy=$2 dir='' name names
  IFS=/ read -ra names <<<"${path%/*}"
  for name in "${names[@]:1}"; do
    dir+=/$name
    if [[ ! -d $dir ]]; then
      mkdir "$dir"
    elif ! "${as_nobody[@]}" test -x "$dir"; then
      mount -n -t tmpfs -o mode=755 tmpfs "$dir"
    fi
  done
  if [[ ! -e $path ]]; then
    make_like "$copy" "$path"
    mount -n --rbind "$copy" "$path"
  fi
}

make_like() {
  if [[ -d $1 ]]; then mkdir "$2"; else touch "$2"; fi
}

umask 022
mount -n -t tmpfs tmpfs "$scratch"
mknod -m 666 "$scratch/fuse" c 10 229
mount -n --bind "$scratch/fuse" /dev/fuse

paths=()
while IFS= read -r -d '' path; do
  if [[ $path == /?* && -e $path ]]; then
    make_like "$path" "$scratch/${#paths[@]}"
    mount -n --rbind "$path" "$scratch/${#paths[@]}"
    paths+=("$path")
  fi
done < <(printf '%s\0' "$PWD" "$@" | LC_ALL=C sort -zu)
for i in "${!paths[@]}"; do
  open_way_to "${paths[i]}" "$scratch/$i"
done
umount -n --lazy "$scratch"

cd "$PWD"
"${as_nobody[@]}" test -x . || cd /
HOME=/tmp TMPDIR=/tmp exec "${as_nobody[@]}" "$@"

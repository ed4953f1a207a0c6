"""Prints the C, Python and shell files for `./dev lint` to check. Run it in the project's root."""

import argparse
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from c_sources import includes

# A change to one of these can bring a finding to any file.
SETTINGS = {Path(".clang-format"), Path(".clang-tidy"), Path("cmake/Compiler.cmake")}

SHELL_SCRIPT = re.compile(rb"#!.*\b(ba)?sh\b")


def git_files(command: str, *arguments: str) -> set[Path]:
    listing = subprocess.check_output(["git", command, "-z", *arguments], text=True)
    return {Path(name) for name in listing.split("\0") if name}


def merge_base() -> str | None:
    for branch in ("@{upstream}", "main", "origin/main"):
        found = subprocess.run(["git", "merge-base", "HEAD", branch], capture_output=True,
                               text=True)
        if found.returncode == 0:
            return found.stdout.strip()
    return None


def with_includers(changed: set[Path], files: set[Path]) -> set[Path]:
    includers = defaultdict(set)
    for file in files:
        if file.suffix in (".c", ".h"):
            for _, included in includes(file):
                includers[included].add(file)

    affected: set[Path] = set()
    while changed:
        affected |= changed
        changed = {includer for file in changed for includer in includers[file]} - affected
    return affected


def is_code(file: Path) -> bool:
    if file.suffix:
        return file.suffix in (".c", ".h", ".py", ".bats", ".bash", ".sh")
    return SHELL_SCRIPT.match(file.read_bytes()) is not None


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev lint")
    parser.add_argument("--all", action="store_true", help="check every file")
    base = None if parser.parse_args().all else merge_base()

    new = git_files("ls-files", "--others", "--exclude-standard")
    files = {file for file in new | git_files("ls-files") if file.is_file()}
    if base is not None:
        changed = new | git_files("diff", "--name-only", "--relative", base)
        if not changed & SETTINGS:
            files &= with_includers(changed, files)
        # A script is type-checked against the modules beside it.
        if any(file.match("scripts/*.py") for file in changed):
            files |= set(Path("scripts").glob("*.py"))
    for file in sorted(filter(is_code, files)):
        print(file)


if __name__ == "__main__":
    main()

"""Checks the README and docs/ against the program.

A `yaml` block is a whole scenario that has to run with exit status 0. If its first line is a
comment that names a file, it is instead saved under that name, for the page's commands to use. One
for a system without a model is only validated.

In a `console` block each line that starts with "$ " is run. The output shown has to appear in that
order; "..." stands for any text. The command has to succeed, unless the next one is `echo $?`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.M | re.S)
NEEDS_BINARIES = re.compile(r"^system: kubernetes$", re.M)
FILE_NAME = re.compile(r"# (\S+\.ya?ml)\n")


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT)


def first_missing(shown: str, output: str) -> str | None:
    position = 0
    for line in shown.splitlines():
        for piece in line.split("..."):
            position = output.find(piece.strip(), position)
            if position < 0:
                return line
            position += len(piece.strip())
    return None


def check_console(text: str, folder: Path) -> Iterator[str]:
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M)
    for (command, shown), (after, status) in zip(examples, examples[1:] + [("", "")]):
        if command == "echo $?":
            continue
        done = shell(command, folder)
        if done.returncode != (int(status) if after == "echo $?" else 0):
            yield f"`{command}` exited with {done.returncode}:\n{done.stdout}"
        elif missing := first_missing(shown, done.stdout):
            yield f"`{command}` did not print `{missing}`:\n{done.stdout}"


def check_yaml(text: str, folder: Path) -> Iterator[str]:
    named = FILE_NAME.match(text)
    file = folder / (named[1] if named else "example.yaml")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    command = "check" if NEEDS_BINARIES.search(text) else "run"
    if not named and (done := shell(f"stagesim {command} example.yaml", folder)).returncode != 0:
        yield f"the scenario does not pass:\n{done.stdout}"


def check_page(page: Path, root: Path, scratch: Path) -> Iterator[str]:
    # The commands run in a copy of what users run, so that they cannot change the checkout.
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for name in ("scenarios", "fixtures", "examples"):
        if (root / name).exists():
            shutil.copytree(root / name, folder / name)
    (folder / "build").symlink_to(scratch / "bin")

    text = page.read_text()
    for block in BLOCK.finditer(text):
        check = {"yaml": check_yaml, "console": check_console}.get(block[1])
        line = text.count("\n", 0, block.start()) + 1
        for problem in check(block[2], folder) if check else ():
            yield f"{page.name}:{line}: {problem}"


def main(program: Path, root: Path, scratch: Path) -> int:
    (scratch / "bin").mkdir()
    (scratch / "bin/stagesim").symlink_to(program)
    os.environ["PATH"] = f"{scratch / 'bin'}:{os.environ['PATH']}"
    os.environ.pop("GITHUB_ACTIONS", None)

    pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]
    problems = [problem for page in pages for problem in check_page(page, root, scratch)]
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))

"""Reads C files as far as the lint scripts need: their includes and their identifiers.

Paths are relative to the project's root, which has to be the working directory.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

INCLUDE_FOLDERS = (Path("harness"), Path("."), Path("tests"))

TOKEN = re.compile(r"""
      ^[ \t]*\#[ \t]*include[ \t]*["<](?P<include>[^">\n]+)[">]
    | /\*.*?\*/ | //[^\n]*
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | (?P<identifier>\w+)
""", re.VERBOSE | re.MULTILINE | re.DOTALL)


def c_files(*folders: str) -> list[Path]:
    return sorted(file for folder in folders for file in Path(folder).rglob("*.[ch]"))


def tokens(file: Path, kind: str) -> Iterator[tuple[int, str]]:
    """Each "include" or "identifier" outside comments and strings, with its line."""
    text = file.read_text(errors="replace")
    line, position = 1, 0
    for token in TOKEN.finditer(text):
        if token.lastgroup == kind:
            line += text.count("\n", position, token.start())
            position = token.start()
            yield line, token[kind]


def includes(file: Path) -> Iterator[tuple[int, Path]]:
    """The project's files that it includes, with the line. A .proto stands for its header."""
    for line, name in tokens(file, "include"):
        for folder in (file.parent, *INCLUDE_FOLDERS):
            included = Path(os.path.normpath(folder / name.replace(".pb-c.h", ".proto")))
            if included.is_file():
                yield line, included
                break

"""Checks that the links between Markdown pages lead somewhere.

usage: links.py FOLDER
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

FENCED = re.compile(r"^```.*?^```$", re.M | re.S)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")

# What is installed beside the README. A link to anything else would work only in a checkout.
INSTALLED = {"README.md", "CHANGELOG.md", "LICENSE", "docs", "examples", "fixtures", "scenarios"}


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", FENCED.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_page(page: Path, root: Path) -> Iterator[str]:
    for path, anchor in LINK.findall(FENCED.sub("", page.read_text())):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.name}: the link to {path}#{anchor} leads nowhere"
        elif Path(os.path.relpath(target, root)).parts[0] not in INSTALLED:
            yield f"{page.name}: the link to {path} leads to what is not installed"


def main(root: Path) -> int:
    pages = [*sorted(root.glob("*.md")), *sorted(root.glob("docs/*.md"))]
    problems = [problem for page in pages for problem in check_page(page, root)]
    print(*problems if pages else [f"{root} has no pages"], sep="\n")
    return 1 if problems or not pages else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

"""Usage: without_duplicates.py SYSTEM

Prints the path of each acceptance scenario for the system or, where the library has the same
scenario under the same file name, the library's. Run it in the project's root.
"""

import sys
from pathlib import Path

import yaml

DESCRIPTIVE_KEYS = ("name", "about", "links", "tags", "versions", "requires", "known_bugs")


def what_it_runs(file):
    scenario = yaml.safe_load(file.read_bytes())
    return {key: value for key, value in scenario.items() if key not in DESCRIPTIVE_KEYS}


def main(system):
    for file in sorted(Path("tests/acceptance").glob("*.yaml")):
        content = what_it_runs(file)
        if content.get("system", "nomad") == system:
            namesakes = Path("scenarios", system).rglob(file.name)
            print(next((other for other in namesakes if what_it_runs(other) == content), file))


if __name__ == "__main__":
    main(*sys.argv[1:])

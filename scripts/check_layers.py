"""Checks the direction of includes. Run it in the project's root.

A layer is the folder or file that a stagesim_layer() call names. It has every file under it that
no deeper layer has. It may link only layers declared before it, and include only itself and what
it links, directly or not. Some links are never allowed: see why_forbidden(). Outside
harness/systems/, no identifier may name a system.
"""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from c_sources import c_files, includes, tokens

FOLDERS = ("fusefs", "harness")
HARNESS = Path("harness")
SYSTEMS = HARNESS / "systems"
ALL_SYSTEMS = SYSTEMS / "all.c"
SEPARATE_SIBLINGS = ({"model", "real"}, {"client", "server"})

CMAKE_CALL = re.compile(r"^[ \t]*(stagesim_layer|add_subdirectory)\(([^)]*)\)", re.MULTILINE)


@dataclass(frozen=True)
class Layer:
    name: str
    path: Path
    links: tuple[str, ...]
    declared_at: str

    def has(self, file: Path) -> bool:
        if self.path.suffix == ".c":
            return file.with_suffix(".c") == self.path
        return file.is_relative_to(self.path)


def read_layers(folder: Path) -> Iterator[Layer]:
    """In the order in which CMake meets them."""
    file = folder / "CMakeLists.txt"
    text = re.sub(r"#.*", "", file.read_text()).replace("${CMAKE_CURRENT_SOURCE_DIR}", ".")
    for call in CMAKE_CALL.finditer(text):
        if call[1] == "add_subdirectory":
            yield from read_layers(folder / call[2].strip())
        else:
            name, path, *links = call[2].split()
            line = text.count("\n", 0, call.start()) + 1
            yield Layer(name, Path(os.path.normpath(folder / path)), tuple(links), f"{file}:{line}")


def system_of(path: Path) -> str | None:
    if SYSTEMS not in path.parents:
        return None
    name = path.relative_to(SYSTEMS).parts[0]
    return name if (SYSTEMS / name).is_dir() else None


def is_under(path: Path, *folders: str) -> bool:
    return any(path.is_relative_to(HARNESS / folder) for folder in folders)


def place_of(file: Path) -> Path:
    return ALL_SYSTEMS if file.with_suffix(".c") == ALL_SYSTEMS else file.parent


def why_forbidden(user: Path, used: Path) -> str | None:
    for chosen_by_cli in ("systems/all.c", "plugin/simulated", "plugin/proxy"):
        if is_under(used, chosen_by_cli) and not is_under(user, "cli", chosen_by_cli):
            return f"only cli/ links {chosen_by_cli}"
    if system_of(used) not in (None, system_of(user)) and user != ALL_SYSTEMS:
        return "only systems/all.c links a system from outside"
    if system_of(user) and is_under(used, "rules"):
        return "no system links rules/"
    fork = next(({a, b} for a, b in zip(user.parts, used.parts) if a != b), None)
    if system_of(user) and fork and fork in SEPARATE_SIBLINGS:
        return "{}/ and {}/ never link each other".format(*sorted(fork))
    if (is_under(user, "world", "rules", "plugin", "runner")
            and HARNESS / "scenario" in used.parents):
        return "it needs a scenario only as plain data"
    return None


def follow_links(layers: list[Layer]) -> dict[Layer, set[Layer]]:
    """All that each layer links. What systems/all.c links is not passed on."""
    reach: dict[Layer, set[Layer]] = {}
    for layer in layers:
        direct = [lower for lower in reach if lower.name in layer.links]
        reach[layer] = set(direct).union(*(reach[d] for d in direct if d.path != ALL_SYSTEMS))
    return reach


def check_links(layers: list[Layer], reach: dict[Layer, set[Layer]]) -> Iterator[str]:
    for index, layer in enumerate(layers):
        for other in layers[index:]:
            if other.name in layer.links:
                yield f"{layer.declared_at}: {layer.name} links {other.name}, declared after it"
        for other in layers[:index]:
            if other in reach[layer] and (why := why_forbidden(layer.path, other.path)):
                yield f"{layer.declared_at}: {layer.name} links {other.name}, but {why}"


def check_includes(layers: list[Layer], reach: dict[Layer, set[Layer]]) -> Iterator[str]:
    deepest_first = sorted(layers, key=lambda layer: len(layer.path.parts), reverse=True)

    def layer_of(file: Path) -> Layer | None:
        return next((layer for layer in deepest_first if layer.has(file)), None)

    for file in c_files(*FOLDERS):
        user = layer_of(file)
        if user is None:
            yield f"{file}:1: is in no layer"
            continue
        for line, included in includes(file):
            used = layer_of(included)
            # By path too, since a folder that is not declared shares its parent's layer.
            if why := why_forbidden(place_of(file), place_of(included)):
                yield f"{file}:{line}: includes {included}, but {why}"
            elif used != user and used not in reach[user]:
                yield f"{file}:{line}: includes {included}, which {user.name} does not link"


def check_identifiers() -> Iterator[str]:
    # The system "csi" is named after the protocol, which every layer speaks of.
    systems = [folder.name for folder in sorted(SYSTEMS.glob("*"))
               if folder.is_dir() and folder.name != "csi"]
    for file in c_files(*FOLDERS):
        if SYSTEMS not in file.parents:
            for line, identifier in tokens(file, "identifier"):
                if any(system in identifier.lower() for system in systems):
                    yield f"{file}:{line}: {identifier} names a system outside {SYSTEMS}/"


def main() -> int:
    layers = [layer for folder in FOLDERS for layer in read_layers(Path(folder))]
    reach = follow_links(layers)
    problems = [*check_links(layers, reach), *check_includes(layers, reach), *check_identifiers()]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())

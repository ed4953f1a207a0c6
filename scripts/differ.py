"""Runs random scenarios on a Nomad binary and on the model, and counts where their verdicts differ.

Each scenario and the binary's report on it are kept, and neither is made twice. So a second call
compares a corrected model at once. The exit status is 1 if the model missed something, or if a run
had no verdict.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from pathlib import Path
from typing import Any

from random_scenario import scenario_text

Run = dict[str, Any]


class Result(Enum):
    BOTH_PASS = "both pass"
    BOTH_FAIL = "both fail, and the model breaks all that the binary does"
    OTHER_RULE = "both fail, but the binary breaks something that the model never does"
    MISS = "miss: the binary breaks a rule, and the model none"
    RACE = "false alarm on some schedules: the binary passes"
    FALSE_ALARM = "false alarm on every schedule: the binary passes"
    NO_VERDICT = "no verdict"


def classify(real: Run, model: Run) -> Result:
    if {real["status"], model["status"]} - {"passed", "failed"}:
        return Result.NO_VERDICT
    on_binary, on_model = set(real["broke"]), set(model["broke"])
    if not on_binary:
        if not on_model:
            return Result.BOTH_PASS
        return Result.FALSE_ALARM if model["occurrences"] == model["repeats"] else Result.RACE
    if on_binary <= on_model:
        return Result.BOTH_FAIL
    # A step that fails on both does not make up for a rule that breaks only on the binary.
    return Result.MISS if on_model <= {"expect"} else Result.OTHER_RULE


def describe(run: Run) -> str:
    if run["status"] != "failed":
        return f"{run['status']} {(run['reason'] or '').partition(chr(10))[0]}".strip()
    return ", ".join(rule if run["repeats"] == 1 else f"{rule} {count}/{run['repeats']}"
                     for rule, count in run["broke"].items())


def release_of(binary: str) -> str:
    try:
        banner = subprocess.run([binary, "version"], capture_output=True, text=True).stdout
    except OSError as error:
        sys.exit(f"differ: cannot run {binary}: {error.strerror}")
    found = re.match(r"Nomad v(\d+\.\d+\.\d+)", banner)
    return found[1] if found else sys.exit(f"differ: {binary} is not Nomad")


def run_stagesim(program: str, *arguments: str | Path) -> str:
    """Returns the JSON report, whatever the verdicts in it."""
    done = subprocess.run([program, "run", "--json", "-", *arguments], capture_output=True,
                          text=True)
    return done.stdout or sys.exit(f"differ: {program} gave no report\n{done.stderr}")


def report_of(scenario: Path) -> Path:
    return scenario.with_suffix(".json")


def run_on_binary(args: argparse.Namespace, scenario: Path) -> None:
    old = ["--old-nomad", args.old_nomad] if args.old_nomad else []
    report = run_stagesim(args.program, "--nomad", args.nomad, *old,
                          "--logs", scenario.parent / "logs", scenario)
    unfinished = scenario.with_suffix(".part")
    unfinished.write_text(report)
    unfinished.replace(report_of(scenario))


def run_all_on_binary(args: argparse.Namespace, scenarios: list[Path]) -> None:
    pool = ThreadPoolExecutor(args.jobs)
    try:
        for done, _ in enumerate(pool.map(lambda path: run_on_binary(args, path), scenarios), 1):
            if sys.stderr.isatty():
                print(f"{done}/{len(scenarios)} runs on the binary", end="\r", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)


def write_scenarios(args: argparse.Namespace, folder: Path) -> list[Path]:
    old_release = release_of(args.old_nomad) if args.old_nomad else None
    folder.mkdir(parents=True, exist_ok=True)
    paths = {seed: folder / f"{seed}.yaml" for seed in range(args.seed, args.seed + args.count)}
    for seed, path in paths.items():
        if not path.exists():
            path.write_text(scenario_text(seed, old_release))
    return list(paths.values())


def compare(program: str, release: str, scenarios: list[Path]) -> Counter[Result]:
    """Prints each scenario on which the two differ."""
    report = run_stagesim(program, "--disk", "memory", "--target", f"nomad@{release}", *scenarios)
    results: Counter[Result] = Counter()
    for scenario, model in zip(scenarios, json.loads(report)["runs"], strict=True):
        real = json.loads(report_of(scenario).read_text())["runs"][0]
        result = classify(real, model)
        results[result] += 1
        if result not in (Result.BOTH_PASS, Result.BOTH_FAIL):
            print(f"{result.name.lower().replace('_', ' '):12}{scenario}\n"
                  f"{'':12}binary: {describe(real)}\n{'':12}model:  {describe(model)}")
    return results


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev differ", description=__doc__)
    listed = os.environ.get("STAGESIM_TEST_NOMAD", "").rpartition(":")[2]
    parser.add_argument("--nomad", metavar="BIN", default=listed, required=not listed,
                        help="the binary under test (default: the last in STAGESIM_TEST_NOMAD)")
    parser.add_argument("--old-nomad", metavar="BIN", help="some nodes start on this one")
    parser.add_argument("--seed", type=positive, default=1, help="of the first scenario")
    parser.add_argument("--count", type=positive, default=100, help="how many scenarios")
    parser.add_argument("--jobs", type=positive, default=4 * len(os.sched_getaffinity(0)),
                        help="clusters at a time")
    parser.add_argument("--out", type=Path, default=Path("build/differ"), metavar="DIR",
                        help="where scenarios and reports are kept, in a folder for each release")
    parser.add_argument("--program", default="build/stagesim", help="the stagesim to run")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--again", action="store_true", help="replace the binary's kept reports")
    which.add_argument("--kept", action="store_true", help="compare only what has a kept report")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    release = release_of(args.nomad)
    scenarios = write_scenarios(args, args.out / release)
    if not args.kept:
        run_all_on_binary(args, [s for s in scenarios if args.again or not report_of(s).exists()])
    scenarios = [scenario for scenario in scenarios if report_of(scenario).exists()]
    if not scenarios:
        sys.exit(f"differ: {args.out / release} has no report on these seeds")

    results = compare(args.program, release, scenarios)
    print(f"\nOf {len(scenarios)} scenarios on Nomad {release}:")
    for result in Result:
        print(f"{results[result]:6}  {result.value}")
    return 1 if results[Result.MISS] or results[Result.NO_VERDICT] else 0


if __name__ == "__main__":
    sys.exit(main())

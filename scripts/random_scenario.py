"""Makes valid Nomad scenarios at random. The same seed always gives the same one."""

import json
import re
from random import Random
from typing import Any

from random_cluster import Cluster, Step
from random_faults import DISK_FAULTS, call_fault
from random_steps import ACTIONS, PAUSES, run

# Long enough for a plugin to be reported and for a few retries. A run that leaks waits this long.
GRACE = "30s"


def declare(random: Random, old_release: str | None) -> tuple[Cluster, dict[str, Any]]:
    """Returns a cluster before its first step, and the top-level keys that describe it."""
    nodes = ["n1", "n2", "n3"][:random.choices([1, 2, 3], [4, 5, 1])[0]]
    volumes = random.choices([["data"], ["data", "logs"], ["data", "dev/data"]], [6, 3, 1])[0]
    cluster = Cluster(random, nodes, volumes)
    if old_release is not None and cluster.chance(0.1):
        cluster.old_nodes.append(nodes[0])

    keys: dict[str, Any] = {
        "nodes": [{"name": node, "version": old_release} if node in cluster.old_nodes else node
                  for node in nodes],
        "volumes": [{"id": "data", "namespace": "dev"} if "/" in volume else volume
                    for volume in volumes],
    }
    plugin = cluster.some(stage=(0.07, False), attach=(0.07, False), strict=(0.15, True),
                          publish_readonly=(0.05, False))
    if plugin:
        keys["plugin"] = plugin
    return cluster, keys | {"grace": GRACE}


def next_steps(cluster: Cluster) -> list[Step]:
    """One step, two at once, or a fault and then an action for it to strike."""
    if cluster.chance(0.3):
        action = cluster.take(ACTIONS)
        return [call_fault(cluster, action), action]
    if cluster.chance(0.12):
        return [cluster.take(DISK_FAULTS), cluster.take(ACTIONS)]
    if cluster.chance(0.15):
        return [{"parallel": [cluster.take(ACTIONS + PAUSES), cluster.take(ACTIONS)]}]
    return [cluster.take(ACTIONS + PAUSES)]


def flow(value: Any) -> str:
    """JSON is YAML. It reads better without the quotes that plain words do not need."""
    return re.sub(r'"([A-Za-z][\w./-]*|\d+[a-zA-Z]+)"', r"\1", json.dumps(value))


def scenario_text(seed: int, old_release: str | None = None) -> str:
    """Some nodes start on `old_release`, if there is one."""
    random = Random(seed)
    cluster, keys = declare(random, old_release)
    steps = [run(cluster)]
    for _ in range(random.randint(2, 6)):
        steps += next_steps(cluster)
    lines = [f"name: Random scenario {seed}",
             *(f"{key}: {flow(value)}" for key, value in keys.items()),
             "steps:",
             *(f"  - {flow(step).removeprefix('{').removesuffix('}')}" for step in steps)]
    return "\n".join(lines) + "\n"

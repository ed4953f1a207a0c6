"""Makes valid Nomad scenarios at random. The same seed always gives the same one."""

import json
import re
from random import Random
from typing import Any

from random_cluster import Cluster, Step
from random_faults import DISK_FAULTS, call_fault
from random_node_steps import NODE_STEPS
from random_steps import JOB_STEPS, PAUSES, VOLUME_STEPS, run

ACTIONS = JOB_STEPS + VOLUME_STEPS + NODE_STEPS

# Long enough for a plugin to be reported and for a few retries. A run that leaks waits this long.
GRACE = "30s"


def node_entry(cluster: Cluster, node: str, old_release: str | None) -> Any:
    keys: dict[str, Any] = {"version": old_release} if node in cluster.old_nodes else {}
    if cluster.has_zones:
        keys["topology"] = {"zone": "east" if node == "n1" else "west"}
    return {"name": node} | keys if keys else node


def volume_entry(cluster: Cluster, volume: str) -> Any:
    namespace, _, name = volume.rpartition("/")
    keys = cluster.some(fs_type=(0.08, "xfs"), mount_flags=(0.08, ["sync"]),
                        parameters=(0.05, {"tier": "fast"}))
    if namespace:
        keys["namespace"] = namespace
    if cluster.has_zones:
        keys["topology"] = [{"zone": cluster.pick(["east", "west"])}]
    return {"id": name} | keys if keys else name


def declare(random: Random, old_release: str | None) -> tuple[Cluster, dict[str, Any]]:
    """Returns a cluster before its first step, and the top-level keys that describe it."""
    nodes = ["n1", "n2", "n3"][:random.choices([1, 2, 3], [4, 5, 1])[0]]
    volumes = random.choices([["data"], ["data", "logs"], ["data", "dev/data"]], [6, 3, 1])[0]
    cluster = Cluster(random, nodes, volumes)
    if old_release is not None and cluster.chance(0.15):
        # No client may be newer than its server.
        cluster.old_server = cluster.chance(0.4)
        cluster.old_nodes = nodes[:] if cluster.old_server else nodes[:1]
    if cluster.chance(0.35):
        cluster.controllers = sorted(random.sample(nodes, random.randint(1, min(2, len(nodes)))))
    cluster.has_zones = len(nodes) > 1 and cluster.chance(0.12)

    keys: dict[str, Any] = {
        "nodes": [node_entry(cluster, node, old_release) for node in nodes],
        "volumes": [volume_entry(cluster, volume) for volume in volumes],
    }
    if cluster.old_server:
        keys["server"] = {"version": old_release}
    plugin = cluster.some(stage=(0.07, False), attach=(0.07, False), strict=(0.15, True),
                          publish_readonly=(0.05, False))
    if cluster.controllers:
        plugin["controllers"] = cluster.controllers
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

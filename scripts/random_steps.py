"""The steps of a random scenario, other than its faults."""

from typing import Any

from random_cluster import Choices, Cluster, NotNow, Step

ACCESS_MODES = {
    "multi-node-multi-writer": 9,
    "single-node-writer": 8,
    "multi-node-single-writer": 1,
    "multi-node-reader-only": 1,
    "single-node-reader-only": 1,
}


def mount_keys(cluster: Cluster, volume: str) -> dict[str, Any]:
    mode = cluster.random.choices(list(ACCESS_MODES), list(ACCESS_MODES.values()))[0]
    if cluster.chance(0.9):
        mode = cluster.access_modes.setdefault(volume, mode)
    keys = cluster.some(read_only=(1 if mode.endswith("reader-only") else 0.1, True))
    keys |= (cluster.some(attachment_mode=(0.05, "block-device"))
             or cluster.some(mount_flags=(0.1, ["noatime"])))
    if mode in ("multi-node-multi-writer", "multi-node-reader-only"):
        keys |= cluster.some(count=(0.35, cluster.random.randint(2, 3)))
    return {"access_mode": mode} | keys


def placement_keys(cluster: Cluster) -> dict[str, Any]:
    node = cluster.pick(cluster.nodes)
    return cluster.some(node=(0.3, node)) or cluster.some(prefer=(0.3, node))


def run(cluster: Cluster) -> Step:
    volumes = [cluster.pick(cluster.volumes)]
    if volumes == ["data"] and "logs" in cluster.volumes and cluster.chance(0.3):
        volumes.append("logs")
    cluster.n_jobs += 1
    job = f"job{cluster.n_jobs}"
    cluster.jobs[job] = {
        "job": job,
        "volumes": volumes,
        **mount_keys(cluster, volumes[0]),
        **placement_keys(cluster),
        **cluster.some(stop_delay=(0.12, "3s"), reschedule=(0.25, True)),
    }
    return {"run": cluster.jobs[job]}


def update_job(cluster: Cluster) -> Step:
    job = cluster.job()
    kept = {key: value for key, value in cluster.jobs[job].items() if key not in ("node", "prefer")}
    cluster.jobs[job] = kept | placement_keys(cluster) | cluster.some(canary=(0.2, True))
    return {"run": cluster.jobs[job]}


def stop(cluster: Cluster) -> Step:
    job = cluster.job()
    del cluster.jobs[job]
    return {"stop": {"job": job} | cluster.some(purge=(0.15, True))}


def stop_allocation(cluster: Cluster) -> Step:
    job = cluster.job()
    return {"stop": f"{job}.{cluster.random.randrange(cluster.jobs[job].get('count', 1))}"}


def crash(cluster: Cluster) -> Step:
    return {"crash": cluster.job()}


def write(cluster: Cluster) -> Step:
    job = cluster.job()
    keys = cluster.jobs[job]
    if "read_only" in keys:
        raise NotNow
    file = {} if "attachment_mode" in keys else {"file": "note"}
    return {"write": {"job": job, "volume": cluster.pick(cluster.volumes_of(job)), **file,
                      "data": job, **cluster.some(sync=(0.3, False))}}


def add_volume(cluster: Cluster) -> Step:
    volume = cluster.pick([name for name in ("data", "logs") if name not in cluster.volumes])
    cluster.volumes.append(volume)
    return {cluster.pick(["create", "register"]): {"id": volume}}


def update_volume(cluster: Cluster) -> Step:
    return {"update": {"volume": cluster.idle_volume(), "context": {"tier": "fast"}}}


def expand(cluster: Cluster) -> Step:
    volume = cluster.pick(cluster.volumes)
    cluster.gibibytes += 1
    return {"expand": {"volume": volume, "capacity": f"{cluster.gibibytes}GiB"}}


def detach(cluster: Cluster) -> Step:
    return {"detach": {"volume": cluster.idle_volume(), "node": cluster.pick(cluster.nodes)}}


def remove_volume(cluster: Cluster) -> Step:
    volume = cluster.idle_volume()
    cluster.volumes.remove(volume)
    if cluster.chance(0.5):
        return {"delete": volume}
    return {"deregister": {"volume": volume} | cluster.some(force=(0.4, True))}


def restart(cluster: Cluster) -> Step:
    return {"restart": {"node": cluster.node()} | cluster.some(until=(0.3, "agent"))}


def upgrade(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.old_nodes if node not in cluster.off])
    cluster.old_nodes.remove(node)
    return {"upgrade": node}


def reboot(cluster: Cluster) -> Step:
    return {"reboot": {"node": cluster.node()} | cluster.some(until=(0.2, "agent"))}


def power_off(cluster: Cluster) -> Step:
    node = cluster.node()
    cluster.off.append(node)
    return {"power_off": {"node": node} | cluster.some(until=(0.4, "off"))}


def power_on(cluster: Cluster) -> Step:
    node = cluster.pick(cluster.off)
    cluster.off.remove(node)
    return {"power_on": node}


def drain(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.nodes if node not in cluster.drained])
    cluster.drained.append(node)
    end = cluster.some(force=(0.2, True)) or cluster.some(deadline=(0.2, "5s"))
    return {"drain": {"node": node} | end | cluster.some(ignore_system=(0.4, True))}


def end_drain(cluster: Cluster) -> Step:
    node = cluster.pick(cluster.drained)
    cluster.drained.remove(node)
    return {"drain": {"node": node, "enable": False}}


def disturb_plugin(cluster: Cluster) -> Step:
    node = cluster.node()
    if node in cluster.without_plugin or node in cluster.drained:
        raise NotNow
    action = cluster.pick(["stop", "replace", "replace"])
    if action == "stop":
        cluster.without_plugin.append(node)
    return {"plugin": {"node": node, "action": action} | cluster.some(mounts=(0.2, "die"))}


def start_plugin(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.without_plugin if node not in cluster.off])
    cluster.without_plugin.remove(node)
    return {"plugin": {"node": node, "action": "start"}}


def release(cluster: Cluster) -> Step:
    if cluster.holds == 0:
        raise NotNow
    cluster.holds = 0
    return "release"


def heal(cluster: Cluster) -> Step:
    if cluster.faults + cluster.holds == 0:
        raise NotNow
    cluster.faults = cluster.holds = 0
    return "heal"


# A step that ends a condition weighs more, since it can be taken only while that lasts.
ACTIONS: Choices = [
    (16, run), (4, update_job), (20, stop), (4, stop_allocation), (4, crash),
    (2, add_volume), (2, update_volume), (1.5, expand), (2, detach), (4, remove_volume),
    (5, restart), (20, upgrade), (3, reboot), (3, power_off), (20, power_on),
    (4, drain), (8, end_drain), (4, disturb_plugin), (25, start_plugin),
    (3, lambda _: "failover"), (3, lambda _: "gc"),
]

# These ask nothing of the system, so no fault is aimed at them.
PAUSES: Choices = [
    (3, write), (6, lambda cluster: {"wait": cluster.pick(["1s", "3s", "10s"])}),
    (40, release), (20, heal),
]

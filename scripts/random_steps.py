"""The steps of a random scenario that are about jobs and volumes, or that end its faults."""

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


def type_keys(cluster: Cluster) -> dict[str, Any]:
    """A service, a batch job or a system job, with what only that type can have."""
    if cluster.chance(0.08):
        return {"global": True}
    disconnect = cluster.pick([{"lost_after": "10m"}, {"stop_after": "8s"}, {"replace": False}])
    return cluster.some(batch=(0.12, True), reschedule=(0.25, True), disconnect=(0.12, disconnect))


def submit(cluster: Cluster, keys: dict[str, Any]) -> Step:
    barred = ("count", "prefer", "canary") if "global" in keys else ()
    barred_in_batch = ("canary",) if "batch" in keys else ()
    cluster.jobs[keys["job"]] = {k: v for k, v in keys.items() if k not in barred + barred_in_batch}
    return {"run": cluster.jobs[keys["job"]]}


def run(cluster: Cluster) -> Step:
    volumes = [cluster.pick(cluster.volumes)]
    if volumes == ["data"] and "logs" in cluster.volumes and cluster.chance(0.3):
        volumes.append("logs")
    cluster.n_jobs += 1
    mounts = {"volumes": volumes, **mount_keys(cluster, volumes[0])}
    return submit(cluster, {
        "job": f"job{cluster.n_jobs}",
        **({"volumes": []} if cluster.chance(0.04) else mounts),
        **placement_keys(cluster),
        **type_keys(cluster),
        **cluster.some(stop_delay=(0.12, "3s"), restarts=(0.08, 1)),
    })


def update_job(cluster: Cluster) -> Step:
    job = cluster.job()
    keys = {key: value for key, value in cluster.jobs[job].items() if key not in ("node", "prefer")}
    if not keys["volumes"] and "data" in cluster.volumes:
        keys |= {"volumes": ["data"], **mount_keys(cluster, "data")}
    return submit(cluster, keys | placement_keys(cluster) | cluster.some(canary=(0.2, True)))


def stop(cluster: Cluster) -> Step:
    job = cluster.job()
    del cluster.jobs[job]
    return {"stop": {"job": job} | cluster.some(purge=(0.15, True))}


def stop_allocation(cluster: Cluster) -> Step:
    job = cluster.job()
    return {"stop": f"{job}.{cluster.random.randrange(cluster.jobs[job].get('count', 1))}"}


def crash(cluster: Cluster) -> Step:
    return {"crash": cluster.job()}


def end_well(cluster: Cluster) -> Step:
    batch = [job for job, keys in cluster.jobs.items() if "batch" in keys]
    job = cluster.pick(batch) if batch else cluster.job()
    if batch:
        del cluster.jobs[job]
    return {"exit": job}


def write(cluster: Cluster) -> Step:
    job = cluster.job_with_volume()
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


def release(cluster: Cluster) -> Step:
    if cluster.holds == 0:
        raise NotNow
    cluster.holds = 0
    return "release"


def heal(cluster: Cluster) -> Step:
    if cluster.faults + cluster.holds == 0 and not cluster.cut_off:
        raise NotNow
    cluster.cut_off.clear()
    cluster.faults = cluster.holds = 0
    return "heal"


JOB_STEPS: Choices = [
    (16, run), (4, update_job), (20, stop), (4, stop_allocation), (4, crash), (4, end_well),
]
VOLUME_STEPS: Choices = [
    (2, add_volume), (2, update_volume), (1.5, expand), (2, detach), (4, remove_volume),
]

# These ask nothing of the system, so no fault is aimed at them.
PAUSES: Choices = [
    (3, write), (6, lambda cluster: {"wait": cluster.pick(["1s", "3s", "10s"])}),
    (40, release), (20, heal),
]

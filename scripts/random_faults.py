"""The faults of a random scenario. Each is optional, since nothing says that it will strike."""

from random_cluster import Choices, Cluster, NotNow, Step

SET_UP = ["ControllerPublishVolume", "NodeStageVolume", "NodePublishVolume"]
TEAR_DOWN = ["NodeUnpublishVolume", "NodeUnstageVolume", "ControllerUnpublishVolume"]
CALLS_OF_VERB = {
    "run": SET_UP,
    "stop": TEAR_DOWN,
    "crash": TEAR_DOWN,
    "exit": TEAR_DOWN,
    "create": ["CreateVolume"],
    "delete": ["DeleteVolume"],
    "expand": ["ControllerExpandVolume", "NodeExpandVolume"],
}
CODES = ["INTERNAL", "UNAVAILABLE", "ABORTED", "DEADLINE_EXCEEDED", "FAILED_PRECONDITION",
         "RESOURCE_EXHAUSTED", "NOT_FOUND", "OK"]
ERRNOS = ["EIO", "ESTALE", "ENOSPC", "EACCES", "EROFS", "ENOTCONN"]
OPERATIONS = ["stat", "open", "read", "write", "sync", "mkdir", "remove", "rename", "list"]


def call_fault(cluster: Cluster, action: Step) -> Step:
    """Mostly on a call that `action` is likely to make."""
    verb = action if isinstance(action, str) else next(iter(action))
    calls = CALLS_OF_VERB.get(verb) if cluster.chance(0.85) else None
    keys = {"call": cluster.pick(calls or SET_UP + TEAR_DOWN),
            **cluster.some(skip=(0.1, 1), effect=(0.3, True)), "optional": True}
    if cluster.chance(0.45):
        cluster.holds += 1
        return {"hold": keys | cluster.some(times=(0.15, "always"))}
    cluster.faults += 1
    return {"fail": keys | cluster.some(code=(0.5, cluster.pick(CODES)),
                                        times=(0.5, cluster.pick([2, "always"])))}


def break_disk(cluster: Cluster) -> Step:
    node = cluster.pick(cluster.nodes)
    place = cluster.pick([{"node": node, "path": "staging"}, {"node": node, "path": "per-alloc"},
                          *({"volume": volume} for volume in cluster.volumes)])
    effect = cluster.some(hang=(0.15, True)) or cluster.some(delay=(0.15, "200ms"))
    if "volume" in place:
        place = place | cluster.some(until=(0.3, "unstaged"))
    cluster.faults += 1
    return {"break": {**place, **(effect or {"errno": cluster.pick(ERRNOS)}),
                      **cluster.some(ops=(0.4, [cluster.pick(OPERATIONS)]), times=(0.3, 1)),
                      "optional": True}}


def busy(cluster: Cluster) -> Step:
    job = cluster.job_with_volume()
    cluster.faults += 1
    return {"busy": {"job": job, "volume": cluster.pick(cluster.volumes_of(job))}}


def change_disk(cluster: Cluster) -> Step:
    """Behind the system's back, at the staging path of a job that is likely to be on the node."""
    job = cluster.job_with_volume()
    node = cluster.jobs[job].get("node") or cluster.jobs[job].get("prefer") or cluster.nodes[0]
    if node in cluster.off:
        raise NotNow
    where = {"node": node, "path": f"<staging:{cluster.pick(cluster.volumes_of(job))}>"}
    if cluster.chance(0.6):
        return {"unmount": where}
    return {"parallel": [{"unmount": where}, {"remove_path": where}]}


def lose(cluster: Cluster) -> Step:
    return {"lose": cluster.pick(cluster.volumes)}


DISK_FAULTS: Choices = [(4, break_disk), (3, busy), (2, change_disk), (1, lose)]

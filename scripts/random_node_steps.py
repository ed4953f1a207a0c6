"""The steps of a random scenario that are about nodes, plugins and servers."""

from random_cluster import Choices, Cluster, NotNow, Step


def restart(cluster: Cluster) -> Step:
    return {"restart": {"node": cluster.node()} | cluster.some(until=(0.3, "agent"))}


def upgrade(cluster: Cluster) -> Step:
    if cluster.old_server:
        cluster.old_server = False
        return {"upgrade": {"server": True}}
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


def partition(cluster: Cluster) -> Step:
    node = cluster.pick([n for n in cluster.nodes if n not in cluster.cut_off + cluster.off])
    cluster.cut_off.append(node)
    return {"partition": {"node": node} | cluster.some(until=(0.3, "cut"))}


def close_node(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.nodes if node not in cluster.ineligible])
    cluster.ineligible.append(node)
    return {"eligible": {"node": node, "enable": False}}


def open_node(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.ineligible if node not in cluster.drained])
    cluster.ineligible.remove(node)
    return {"eligible": node}


def node_plugin(cluster: Cluster, node: str, action: str) -> dict[str, str]:
    return {"node": node, "action": action} | ({"part": "node"} if cluster.controllers else {})


def disturb_plugin(cluster: Cluster) -> Step:
    node = cluster.node()
    if node in cluster.without_plugin or node in cluster.drained:
        raise NotNow
    action = cluster.pick(["stop", "replace", "replace"])
    if action == "stop":
        cluster.without_plugin.append(node)
    return {"plugin": node_plugin(cluster, node, action) | cluster.some(mounts=(0.2, "die"))}


def start_plugin(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.without_plugin if node not in cluster.off])
    cluster.without_plugin.remove(node)
    return {"plugin": node_plugin(cluster, node, "start")}


def disturb_controller(cluster: Cluster) -> Step:
    away = cluster.off + cluster.drained + cluster.without_controller
    node = cluster.pick([node for node in cluster.controllers if node not in away])
    action = cluster.pick(["stop", "replace"])
    if action == "stop":
        cluster.without_controller.append(node)
    return {"plugin": {"node": node, "action": action, "part": "controller"}}


def start_controller(cluster: Cluster) -> Step:
    node = cluster.pick([node for node in cluster.without_controller if node not in cluster.off])
    cluster.without_controller.remove(node)
    return {"plugin": {"node": node, "action": "start", "part": "controller"}}


def failover(cluster: Cluster) -> Step:
    return {"failover": cluster.some(down=(0.3, "8s"))}


# A step that ends a condition weighs more, since it can be taken only while that lasts.
NODE_STEPS: Choices = [
    (5, restart), (20, upgrade), (3, reboot), (3, power_off), (20, power_on), (5, partition),
    (4, drain), (8, end_drain), (2, close_node), (8, open_node),
    (4, disturb_plugin), (25, start_plugin), (8, disturb_controller), (25, start_controller),
    (4, failover), (3, lambda _: "gc"),
]

"""What a random scenario has asked for so far, so that its next step is valid and worth taking."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

Item = TypeVar("Item")
Step = dict[str, Any] | str
Choices = list[tuple[float, Callable[["Cluster"], Step]]]


class NotNow(Exception):
    """The cluster has nothing that the step could be about. Raised before anything changes."""


@dataclass
class Cluster:
    random: Random
    nodes: list[str]
    volumes: list[str]
    access_modes: dict[str, str] = field(default_factory=dict)  # The usual one of each volume.
    gibibytes: int = 1

    jobs: dict[str, dict[str, Any]] = field(default_factory=dict)  # The keys of each live `run`.
    n_jobs: int = 0

    old_nodes: list[str] = field(default_factory=list)
    old_server: bool = False
    controllers: list[str] = field(default_factory=list)
    without_controller: list[str] = field(default_factory=list)
    has_zones: bool = False
    off: list[str] = field(default_factory=list)
    cut_off: list[str] = field(default_factory=list)
    ineligible: list[str] = field(default_factory=list)
    drained: list[str] = field(default_factory=list)
    without_plugin: list[str] = field(default_factory=list)

    holds: int = 0
    faults: int = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, items: list[Item]) -> Item:
        if not items:
            raise NotNow
        return self.random.choice(items)

    def some(self, **keys: tuple[float, Any]) -> dict[str, Any]:
        """Takes (probability, value) for each key, and keeps the key with that probability."""
        return {key: value for key, (odds, value) in keys.items() if self.chance(odds)}

    def take(self, choices: Choices) -> Step:
        """Makes one of the steps that can be taken now, by weight. There must always be one."""
        while True:
            _, make = self.random.choices(choices, [weight for weight, _ in choices])[0]
            try:
                return make(self)
            except NotNow:
                continue

    def job(self) -> str:
        return self.pick(list(self.jobs))

    def job_with_volume(self) -> str:
        return self.pick([job for job in self.jobs if self.volumes_of(job)])

    def node(self) -> str:
        """One that has power."""
        return self.pick([node for node in self.nodes if node not in self.off])

    def volumes_of(self, job: str) -> list[str]:
        volumes: list[str] = self.jobs[job]["volumes"]
        return volumes

    def idle_volume(self) -> str:
        """Mostly one that no live job asks for."""
        used = {volume for job in self.jobs for volume in self.volumes_of(job)}
        return self.pick([v for v in self.volumes if v not in used or self.chance(0.1)])

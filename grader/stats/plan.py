"""What can be found from what is known, and in which order. No numbers are involved yet."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product

from grader.stats.graph import QUANTITIES, Quantity, Route, Setting
from grader.stats.rearranging import rearrangements

_DECLARED = {name: position for position, name in enumerate(QUANTITIES)}


@dataclass(frozen=True, eq=False)
class Node:
    """A quantity with the parameters that it depends on: the prediction at 75, or simply the slope."""

    quantity: Quantity
    setting: Setting

    @cached_property
    def name(self) -> str:
        return self.quantity.name

    def __repr__(self) -> str:
        return f"Node({self.name})"


def _looks_back(name: str, route: Route) -> bool:
    return all(_DECLARED.get(each, -1) < _DECLARED[name] for each in route.inputs)


@cache
def parameters_of(name: str) -> frozenset[str]:
    if name in Setting._fields:
        return frozenset([name])
    if name not in QUANTITIES:
        return frozenset()
    routes = [route for route in QUANTITIES[name].routes if _looks_back(name, route)]
    inherited = [parameters_of(each) for route in routes for each in route.inputs]
    return frozenset().union(*inherited, *(route.when for route in routes))


@cache
def _rearranged_routes() -> dict[str, list[Route]]:
    routes: dict[str, list[Route]] = {name: [] for name in QUANTITIES}
    for quantity in QUANTITIES.values():
        for name, route in rearrangements(quantity):
            routes[name].append(route)
    return routes


@dataclass(frozen=True, eq=False)
class Way:
    """A route, with the nodes that it takes its inputs from."""

    route: Route
    inputs: dict[str, Node]


class Plan:
    """The order of work for one problem. Problems that differ only in their numbers share a plan."""

    def __init__(self, known: frozenset[str], has_rows: bool, base: Setting, settings: Iterable[Setting]):
        self._base, self._has_rows = base, has_rows
        self._nodes: dict[tuple[object, ...], Node] = {}
        self._ways: dict[tuple[Node, Route], Way | None] = {}
        for name, setting in product(QUANTITIES, [base, *settings]):
            self.node(name, setting)
        self.stated = {
            node
            for node in self._nodes.values()
            if (node.name in known and node is self.node(node.name, base))
            or (node.name in Setting._fields and getattr(node.setting, node.name) is not None)
        }
        self.rank: dict[Node, int] = dict.fromkeys(self.stated, 0)
        # The ways to each node from nodes before it. The first is the one that a solution shows.
        self.forward: dict[Node, list[Way]] = {node: [] for node in self.stated}
        self._derive()
        direction = self.node("direction", base)
        self.direction_known = direction in self.rank
        if not self.direction_known:
            self._add(direction, [])
            self._derive()
        # The declared ways that run against that order, such as r from R².
        self.backward = {
            node: [way for way in self._usable(node, node.quantity.routes) if way not in self.forward[node]]
            for node in self.rank
        }

    def node(self, name: str, setting: Setting) -> Node:
        key = name, *[getattr(setting, field) for field in parameters_of(name)]
        if key not in self._nodes:
            own = Setting(**{field: getattr(setting, field) for field in parameters_of(name)})
            self._nodes[key] = Node(QUANTITIES[name], own)
        return self._nodes[key]

    def way(self, node: Node, route: Route) -> Way | None:
        """None if the route does not apply. Parameters that the node lacks are the problem's own."""
        if (node, route) not in self._ways:
            setting = self._base._replace(
                **{name: getattr(node.setting, name) for name in parameters_of(node.name)}
            )
            inputs = {name: self.node(name, setting) for name in route.inputs if name in QUANTITIES}
            applies = route.holds(setting) and (self._has_rows or not route.by_rows)
            self._ways[node, route] = Way(route, inputs) if applies else None
        return self._ways[node, route]

    def _usable(self, node: Node, routes: Iterable[Route]) -> list[Way]:
        ways = (self.way(node, route) for route in routes)
        return [way for way in ways if way and all(each in self.rank for each in way.inputs.values())]

    def _add(self, node: Node, ways: list[Way]) -> None:
        self.rank[node] = len(self.rank)
        self.forward[node] = ways

    def _derive(self) -> None:
        """Take every step in a textbook's order, and work backwards only when stuck."""
        while True:
            waiting = [node for node in self._nodes.values() if node not in self.rank]
            for node in waiting:
                ways = self._usable(node, node.quantity.routes)
                if any(_looks_back(node.name, way.route) or self._is_direct(way) for way in ways):
                    self._add(node, ways)
            if not self._work_backwards([node for node in waiting if node not in self.rank]):
                return

    def _is_direct(self, way: Way) -> bool:
        return self.stated.issuperset(way.inputs.values())

    def _work_backwards(self, waiting: list[Node]) -> bool:
        for rearranged, node in product((False, True), waiting):
            ways = self._usable(node, _rearranged_routes()[node.name] if rearranged else node.quantity.routes)
            if ways:
                self._add(node, ways)
                return True
        return False


@lru_cache(maxsize=256)
def plan_for(known: frozenset[str], has_rows: bool, base: Setting, settings: tuple[Setting, ...]) -> Plan:
    return Plan(known, has_rows, base, settings)

"""The propagator of `Connected`: reachability, articulation points and bridges."""

from kakuro_cp.kernel.store import Store
from kakuro_cp.kernel.tables import ANY_VALUE, zeros
from kakuro_cp.model import Condition, Connected

_ALWAYS = -1  # In place of a variable, for a node or an edge that has no condition.


class Graph:
    """Node n has the arcs first[n] to first[n + 1]. Conditions list the nodes, then the arcs."""

    def __init__(self, constraint: Connected) -> None:
        self.load_arcs(constraint)
        # Tarjan's depth-first search. `needed` marks the subtrees that hold a node which is on.
        self.order, self.low, self.needed = zeros(self.nodes), zeros(self.nodes), zeros(self.nodes)
        self.parent, self.next_arc = zeros(self.nodes), zeros(self.nodes)
        self.seen_parent = zeros(self.nodes)

    def load_arcs(self, constraint: Connected) -> None:
        self.nodes, arcs = len(constraint.nodes), sum(map(len, constraint.arcs))
        self.first, self.targets = zeros(self.nodes + 1), zeros(arcs)
        self.variables, self.masks = zeros(self.nodes + arcs), zeros(self.nodes + arcs)
        arc = 0
        for node, on in enumerate(constraint.nodes.values()):
            self.load_condition(node, on)
            for target, condition in constraint.arcs[node]:
                self.targets[arc] = target
                self.load_condition(self.nodes + arc, condition)
                arc += 1
            self.first[node + 1] = arc

    def load_condition(self, index: int, condition: Condition | None) -> None:
        variable, mask = condition or (_ALWAYS, 0)
        self.variables[index], self.masks[index] = variable, mask & ANY_VALUE

    def propagate(self, store: Store) -> bool:
        """Switch off what a node that is on cannot reach, and on what two such nodes need."""
        root = -1
        for node in range(self.nodes):
            self.order[node] = 0
            if root < 0 and self.must_hold(store, node):
                root = node
        if root < 0:
            return True
        if not self.search_from(store, root):
            return False
        for node in range(self.nodes):
            if not self.order[node] and (
                self.variables[node] == _ALWAYS
                or not store.narrow(self.variables[node], ~self.masks[node])
            ):
                return False
        return True

    def search_from(self, store: Store, root: int) -> bool:
        node, visits = root, 1
        self.visit(store, root, -1, visits)
        while node != root or self.next_arc[root] < self.first[root + 1]:
            arc = self.next_arc[node]
            if arc == self.first[node + 1]:
                if not self.leave(store, node):
                    return False
                node = self.parent[node]
                continue
            self.next_arc[node] += 1
            target = self.targets[arc]
            if not self.may_hold(store, self.nodes + arc) or not self.may_hold(store, target):
                continue
            if not self.order[target]:
                visits += 1
                self.visit(store, target, node, visits)
                node = target
            elif target == self.parent[node] and not self.seen_parent[node]:
                self.seen_parent[node] = True  # A second edge to the parent is a way round.
            else:
                self.low[node] = min(self.low[node], self.order[target])
        return True

    def visit(self, store: Store, node: int, parent: int, visits: int) -> None:
        self.order[node] = self.low[node] = visits
        self.parent[node], self.next_arc[node] = parent, self.first[node]
        self.needed[node], self.seen_parent[node] = self.must_hold(store, node), False

    def leave(self, store: Store, node: int) -> bool:
        """A needed subtree with no way round its parent, or round its edge, needs that too."""
        parent = self.parent[node]
        self.low[parent] = min(self.low[parent], self.low[node])
        if not self.needed[node]:
            return True
        self.needed[parent] = True
        if self.low[node] >= self.order[parent] and not self.require(store, parent):
            return False
        edge = self.nodes + self.next_arc[parent] - 1
        return self.low[node] <= self.order[parent] or self.require(store, edge)

    def may_hold(self, store: Store, condition: int) -> bool:
        variable = self.variables[condition]
        return variable == _ALWAYS or store.domains[variable] & self.masks[condition] != 0

    def must_hold(self, store: Store, condition: int) -> bool:
        variable = self.variables[condition]
        return variable == _ALWAYS or store.domains[variable] & ~self.masks[condition] == 0

    def require(self, store: Store, condition: int) -> bool:
        variable = self.variables[condition]
        return variable == _ALWAYS or store.narrow(variable, self.masks[condition])

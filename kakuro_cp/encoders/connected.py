"""Encodings of "the nodes that are on form one piece", for n nodes and m edges.

The two whole ones ask for a spanning tree. p[v, u] means "u is the parent of v", which needs u on
and their edge open. Each node that is on has a parent, but for the root: a node that is always on
if there is one, and otherwise the first that is on. They differ in how they forbid a cycle.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import permutations

from kakuro_cp.encoders.formula import Formula
from kakuro_cp.model import Connected

Parents = dict[tuple[int, int], int]
"""p[v, u], by the nodes' places."""


def cuts(formula: Formula, graph: Connected) -> None:
    """No clause at first. When a solver's assignment has several pieces, each piece S gives a cut:
    a node of S is off, or a node of another piece is, or the border of S opens somewhere.

    Exponentially many cuts exist, and a puzzle needs few. Unit propagation sees only those that
    were added. `to_cnf` leaves the constraint to `Formula.cuts` where a solver keeps running. A
    file or a proof needs the whole formula, and gets `ranks`.
    """
    ranks(formula, graph)


def ranks(formula: Formula, graph: Connected) -> None:
    """Each node has a rank of ⌈log2 n⌉ bits, and p[v, u] → rank(u) < rank(v), by a comparator that
    starts from the highest bit.

    That is about 2 m log n variables and 6 m log n clauses. Unit propagation sees a node without a
    neighbour. To refute a larger piece that is cut off, a solver has to search through its ranks.
    """
    parents, nodes = _spanning_tree(formula, graph), list(graph.nodes)
    ranked = dict.fromkeys(node for arc in parents for node in arc)
    bits = range((len(ranked) - 1).bit_length() - 1, -1, -1)
    rank = {v: formula.new_for(bits, "the rank of {} has the bit {}", nodes[v]) for v in ranked}
    add = formula.clauses.append
    for (child, parent), is_less in parents.items():
        low, high = rank[parent], rank[child]
        meaning = "the rank of {} is less than that of {} below the bit {}"
        rests = formula.new_for(bits[:-1], meaning, nodes[parent], nodes[child])
        for low_bit, high_bit, rest_is_less in zip(low, high, rests):
            add([-is_less, -low_bit, high_bit])
            add([-is_less, -low_bit, rest_is_less])
            add([-is_less, high_bit, rest_is_less])
            is_less = rest_is_less
        formula.clauses += [[-is_less, -low[-1]], [-is_less, high[-1]]]


def elimination(formula: Formula, graph: Connected) -> None:
    """Rankooh and Rintanen's vertex elimination. e[u, w] means "a chain of parents leads from u to
    w", and p[u, w] → e[u, w]. The node v of least degree is removed, again and again, and its
    neighbours are joined: e[u, v] ∧ e[v, w] → e[u, w]. A cycle shrinks to ¬e[u, v] ∨ ¬e[v, u].

    If no node has more than d neighbours when it goes, that is O(n d) variables and O(n d²)
    clauses; on a grid, d grows as √n. Unit propagation refutes any cycle of parents.
    """
    parents, nodes = _spanning_tree(formula, graph), list(graph.nodes)
    leads: dict[int, dict[int, int]] = {node: {} for arc in parents for node in arc}
    add = formula.clauses.append

    def join(node: int, others: list[int]) -> None:
        names = [nodes[other] for other in others]
        leads[node].update(zip(others, formula.new_for(names, "{} leads to {}", nodes[node])))

    for (child, parent), literal in parents.items():
        if parent not in leads[child]:
            join(child, [parent])
            join(parent, [child])
        add([-literal, leads[child][parent]])
    for node in _by_least_degree(leads):
        onward = leads.pop(node)
        formula.make_room(len(onward) ** 2)
        back = {other: -leads[other].pop(node) for other in onward}
        for first, not_here in back.items():
            join(first, [last for last in onward if last != first and last not in leads[first]])
            add([not_here, -onward[first]])
        for first, last in permutations(onward, 2):
            add([back[first], -onward[last], leads[first][last]])


def _by_least_degree(neighbours: dict[int, dict[int, int]]) -> Iterator[int]:
    """The caller removes each node before it asks for the next."""
    queue = [(len(others), node) for node, others in neighbours.items()]
    heapify(queue)
    while queue:
        degree, node = heappop(queue)
        if node in neighbours and len(neighbours[node]) == degree:
            touched = list(neighbours[node])
            yield node
            for other in touched:
                heappush(queue, (len(neighbours[other]), other))


def _spanning_tree(formula: Formula, graph: Connected) -> Parents:
    on, nodes = list(map(formula.literal, graph.nodes.values())), list(graph.nodes)
    true, parents = formula.true, {}
    for node, is_child in _children(formula, on, graph.label):
        ways: dict[int, list[int]] = {}
        for other, condition in graph.arcs[node]:
            if -true not in (on[other], is_open := formula.literal(condition)):
                ways.setdefault(other, []).append(is_open)
        names = [nodes[other] for other in ways]
        choices = formula.new_for(names, "the parent of {} is {}", nodes[node])
        formula.clauses.append([*(-literal for literal in is_child if literal != true), *choices])
        for (other, edges), choice in zip(ways.items(), choices):
            parents[node, other] = choice
            needs = [[on[other]], edges]
            formula.clauses += [[-choice, *need] for need in needs if true not in need]
    return parents


def _children(formula: Formula, on: list[int], label: object) -> Iterator[tuple[int, list[int]]]:
    """Each node that may need a parent, with the literals that together say that it does."""
    possible = [(node, literal) for node, literal in enumerate(on) if literal != -formula.true]
    if formula.true in on:
        root = on.index(formula.true)
        yield from ((node, [literal]) for node, literal in possible if node != root)
        return
    earlier: list[int] = []
    for node, literal in possible:
        if earlier:
            earlier = [formula.any_of(earlier, "one of the first {} of {} is on", node, label)]
            yield node, [literal, *earlier]
        earlier.append(literal)

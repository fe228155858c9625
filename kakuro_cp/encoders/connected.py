"""Encodings of "the nodes that are on form one piece", for n nodes and m edges.

The two whole ones ask for a spanning tree. p[v, u] means "u is the parent of v", which needs u on
and their edge open. Each node that is on has a parent, but for the root: a node that is always on
if there is one, and otherwise the first that is on. They differ in how they forbid a cycle.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from kakuro_cp.encoders.formula import Formula, too_large
from kakuro_cp.model import Connected
from kakuro_cp.shared.limits import MAX_CLAUSES

Parents = dict[tuple[int, int], int]
"""p[v, u], by the nodes' places."""
Removals = dict[int, list[int]]
"""The nodes in the order of their elimination, each with its neighbours at that time."""

_MOST_FOR_ELIMINATION = 10
"""How many times larger than `ranks` it may be in a file, as it is far easier to solve."""


def cuts(formula: Formula, graph: Connected) -> None:
    """No clause at first. When a solver's assignment has several pieces, each piece S gives a cut:
    a node of S is off, or a node of another piece is, or the border of S opens somewhere.

    Exponentially many cuts exist, and a puzzle needs few. Unit propagation sees only those that
    were added. `to_cnf` leaves the constraint to `Formula.cuts` where a solver keeps running. A
    file or a proof needs the whole formula, and gets `elimination` or, failing room, `ranks`.
    """
    parents, nodes = _spanning_tree(formula, graph), list(graph.nodes)
    by_ranks = 3 * len(parents) * len(nodes).bit_length()
    most = min(_MOST_FOR_ELIMINATION * by_ranks, MAX_CLAUSES // 2 - len(formula.definitions))
    if (removals := _removals(formula, parents, max(most, by_ranks))) is None:
        _rank(formula, nodes, parents)
    else:
        _eliminate(formula, nodes, parents, removals)


def ranks(formula: Formula, graph: Connected) -> None:
    """Each node has a rank of ⌈log2 n⌉ bits, and p[v, u] → rank(u) < rank(v), by a comparator that
    starts from the highest bit.

    That is about 2 m log n variables and 6 m log n clauses. Unit propagation sees a node without a
    neighbour. To refute a larger piece that is cut off, a solver has to search through its ranks.
    """
    _rank(formula, list(graph.nodes), _spanning_tree(formula, graph))


def _rank(formula: Formula, nodes: list[object], parents: Parents) -> None:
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
    parents = _spanning_tree(formula, graph)
    if (removals := _removals(formula, parents, MAX_CLAUSES - len(formula.definitions))) is None:
        raise too_large()
    _eliminate(formula, list(graph.nodes), parents, removals)


def _eliminate(formula: Formula, nodes: list[object], parents: Parents, removals: Removals) -> None:
    leads: dict[int, dict[int, int]] = {node: {} for node in removals}
    for node, others in removals.items():
        names = [nodes[other] for other in others]
        leads[node].update(zip(others, formula.new_for(names, "{} leads to {}", nodes[node])))
        for other, back in zip(others, formula.new_for(names, "{1} leads to {0}", nodes[node])):
            leads[other][node] = back
    add = formula.clauses.append
    for (child, parent), literal in parents.items():
        add([-literal, leads[child][parent]])
    for node, others in removals.items():
        formula.make_room()
        not_onward = [(last, -leads[node][last]) for last in others]
        for first in others:
            from_first, not_here = leads[first], -leads[first][node]
            for last, not_there in not_onward:
                if last == first:
                    add([not_here, not_there])
                else:
                    add([not_here, not_there, from_first[last]])


def _removals(formula: Formula, parents: Parents, most: int) -> Removals | None:
    """None if they would take more than `most` clauses."""
    neighbours = defaultdict(set)
    for child, parent in parents:
        neighbours[child].add(parent)
        neighbours[parent].add(child)
    queue = sorted((len(others), node) for node, others in neighbours.items())
    removals: Removals = {}
    while queue:
        degree, node = heappop(queue)
        if node not in removals and len(neighbours[node]) == degree:
            formula.make_room()
            if (most := most - degree**2) < 0:
                return None
            removals[node] = sorted(neighbours[node])
            for other in removals[node]:
                neighbours[other] |= neighbours[node]
                neighbours[other] -= {node, other}
                heappush(queue, (len(neighbours[other]), other))
    return removals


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

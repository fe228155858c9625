"""A model in XCSP3-core, the XML form of the constraint solver competitions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kakuro_cp.encoders.listing import Listing, as_range
from kakuro_cp.model import AllDifferent, Clause, Constraint, Linear, Regular, Table
from kakuro_cp.model.conditions import Terms, sum_bounds
from kakuro_cp.shared.masks import is_single, lowest, union, values_of

NATIVE = {Clause, AllDifferent, Linear, Table, Regular}


def lines(listing: Listing) -> Iterator[str]:
    writer = _Writer(listing)
    body = list(listing.body(_comment, writer.elements))
    objective = _merged(listing.objective)
    if all(line.startswith("<!--") for line in body):  # Solvers expect a constraint.
        body.append(_element("intension", f"ge({writer.spare()},0)"))
    yield from listing.heading(_comment)
    yield f'<instance format="XCSP3" type="{"COP" if objective else "CSP"}">'
    declared = (
        f'<var id="{name}"> {_values(mask)} </var>' for name, mask in writer.domains.items()
    )
    yield from _block("variables", declared)
    yield from _block("constraints", body)
    if objective:
        goal = f'<minimize type="sum"> {writer.weighted(objective)} </minimize>'
        yield from _block("objectives", [goal])
    yield "</instance>"


class _Writer:
    """`domains` has the variables to declare, by name. Writing a constraint may add some."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self.domains = {name: listing.domains[v] for v, name in listing.names.items()}

    def spare(self, domain: int = 0b11) -> str:
        self.domains[name := f"spare{len(self.domains)}"] = domain
        return name

    def elements(self, constraint: Constraint) -> Iterator[str]:
        match constraint:
            case Clause(conditions):
                yield from self._clause(conditions)
            case AllDifferent(variables):
                # ACE 2.6 crashes on a permutation of up to four values whose domains differ.
                domain = self._all_values(variables)
                is_risky = domain.bit_count() == len(variables) <= 4
                names, links = self._scope(variables, domain if is_risky else 0)
                yield from (*links, _element("allDifferent", *names))
            case Linear(terms, low, high):
                yield from self._sums(_merged(terms), low, high)
            case Table(variables, rows):
                names, links = self._scope(variables)
                yield from (*links, _extension(names, "supports", sorted(set(map(tuple, rows)))))
            case Regular(variables):
                # ACE takes an automaton only on variables that have one domain.
                names, links = self._scope(variables, self._all_values(variables))
                yield from (*links, _element("regular", _list(names), *self._automaton(constraint)))

    def weighted(self, terms: Terms) -> str:
        weights, variables = zip(*terms)
        coefficients = [] if set(weights) == {1} else [_element("coeffs", *weights)]
        return " ".join([_list(self._listing.named(variables)), *coefficients])

    def _all_values(self, variables: Iterable[int]) -> int:
        return union(self._listing.domains[variable] for variable in variables)

    def _sums(self, terms: Terms, low: int, high: int) -> Iterator[str]:
        """One for each bound that matters. ACE 2.6 lets x + y be 2 under (in,0..1)."""
        least, most = sum_bounds(terms, self._listing.domains)
        bounds = [f"(ge,{low})"] * (low > least) + [f"(le,{high})"] * (high < most)
        if high < least or low > most:
            yield from self._clause([])
        elif bounds:
            for bound in [f"(eq,{low})"] if low == high else bounds:
                yield _element("sum", self.weighted(terms), _element("condition", bound))

    def _clause(self, conditions: Iterable[tuple[int, int]]) -> Iterator[str]:
        """As a table, since solvers propagate a long expression by trying its assignments."""
        allowed: dict[str, int] = defaultdict(int)
        for variable, mask in conditions:
            allowed[self._listing.names[variable]] |= mask
        names = list(allowed)
        forbidden = [self.domains[name] & ~mask for name, mask in allowed.items()]
        if not names:
            yield _element("allDifferent", self.spare(1), self.spare(1))
        elif all(map(is_single, forbidden)):
            yield _extension(names, "conflicts", [list(map(lowest, forbidden))])
        elif all(forbidden):
            rows = [
                [value if other == name else "*" for other in names]
                for name, mask in allowed.items()
                for value in values_of(mask)
            ]
            yield _extension(names, "supports", rows)

    def _scope(self, variables: Sequence[int], domain: int = 0) -> tuple[list[str], list[str]]:
        """Their names, and what ties copies to them.

        A copy stands for a variable that comes again, or whose domain is not the one asked for.
        """
        names, links = self._listing.named(variables), []
        for place, name in enumerate(names):
            wanted = domain or self.domains[name]
            if name in names[:place] or wanted != self.domains[name]:
                names[place] = self.spare(wanted)
                links.append(_element("intension", f"eq({name},{names[place]})"))
        return names, links

    def _automaton(self, regular: Regular) -> Iterator[str]:
        """Only the transitions that can be used, between numbered states."""
        layers = regular.layers(self._listing.domains) or []
        arcs = list(dict.fromkeys(arc for layer in layers for arc in layer))
        states = dict.fromkeys([regular.start, *(after for _, _, after in arcs)])
        names = {state: f"q{number}" for number, state in enumerate(states)}
        yield _element("transitions", _tuples((names[a], value, names[b]) for a, value, b in arcs))
        yield _element("start", names[regular.start])
        yield _element("final", *(names[state] for state in states if state in regular.accepting))


def _extension(names: Sequence[str], tag: str, rows: Sequence[Sequence[object]]) -> str:
    written = [_tuples(rows)] if len(names) > 1 else [value for (value,) in rows]
    return _element("extension", _list(names), _element(tag, *written))


def _merged(terms: Terms) -> Terms:
    """Each variable once."""
    weights: Counter[int] = Counter()
    for weight, variable in terms:
        weights[variable] += weight
    return [(weight, variable) for variable, weight in weights.items() if weight]


def _values(mask: int) -> str:
    ends = None if is_single(mask) else as_range(mask)
    return f"{ends[0]}..{ends[1]}" if ends else " ".join(map(str, values_of(mask)))


def _tuples(rows: Iterable[Iterable[object]]) -> str:
    return "".join(f"({','.join(map(str, row))})" for row in rows)


def _list(names: Iterable[str]) -> str:
    return _element("list", *names)


def _element(tag: str, *content: object) -> str:
    return f"<{tag}> {' '.join(map(str, content))} </{tag}>"


def _block(tag: str, children: Iterable[str]) -> list[str]:
    return [f"  <{tag}>", *(f"    {child}" for child in children), f"  </{tag}>"]


def _comment(text: str) -> str:
    """A comment may not hold two hyphens in a row. JSON undoes the escape by itself."""
    escaped = re.sub("(?<=-)-", r"\\u002d", text)
    return f"<!-- {escaped} -->"

"""Families of instances for measuring solvers: seeded, and as hard as their size makes them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from kakuro_cp.errors import PuzzleError, unknown_name
from kakuro_cp.generators.families import cross_sums, loops, quasigroups
from kakuro_cp.meter import Cancel, Meter
from kakuro_cp.puzzles.bar_views import BarViews
from kakuro_cp.puzzles.base import Puzzle
from kakuro_cp.puzzles.flea import Flea
from kakuro_cp.shared.arguments import whole_number
from kakuro_cp.shared.limits import MAX_BAR_VIEWS_SIDE, MAX_MODULUS, MAX_QUASIGROUP_ORDER


class Family(NamedTuple):
    """`make` takes a size, a `Random` and a `Meter`. `standard` has its sizes in the suite."""

    make: Callable[..., Any]
    smallest: int
    largest: int
    standard: tuple[int, ...]
    is_random: bool = True


def _level_views(side: int, rng: Random, meter: Meter) -> BarViews:
    return BarViews([1] * side, [1] * side)


def _flea(modulus: int, rng: Random, meter: Meter) -> Flea:
    return Flea(modulus)


FAMILIES = {
    "quasigroup": Family(quasigroups.quasigroup, 1, MAX_QUASIGROUP_ORDER, (30, 35)),
    "loose": Family(cross_sums.loose, 5, 100, (22, 30)),
    "loose-rule": Family(partial(cross_sums.loose, rule=True), 5, 24, (18, 22)),
    "pigeonhole": Family(cross_sums.pigeonhole, 1, 12, (7, 8)),
    "off-by-one": Family(cross_sums.off_by_one, 5, 100, (8, 9)),
    "slitherlink": Family(loops.slitherlink, 1, 100, (16, 24)),
    "level-views": Family(_level_views, 1, MAX_BAR_VIEWS_SIDE, (30, 100), is_random=False),
    "flea": Family(_flea, 1, MAX_MODULUS, (6, 7), is_random=False),
}


def instance(
    family: str,
    size: int,
    *,
    seed: int = 0,
    holes: int | None = None,
    time_limit: float | None = None,
    cancel: Cancel | None = None,
) -> Puzzle:
    """A puzzle for measuring solvers. The same family, size and seed give the same one.

    quasigroup:   a Latin square of order `size` with `holes`, by default at the phase transition.
    loose:        a cross-sum of `size` rows and columns, with the clues of random digits.
    loose-rule:   the same, under the unique-combination rule.
    pigeonhole:   `size` + 1 runs that share `size` combinations under the rule. It is unsolvable.
    off-by-one:   a loose cross-sum with one clue raised by one. It is unsolvable.
    slitherlink:  a long loop on `size` rows and columns, with a clue in two cells of five.
    level-views:  bar views of `size` rows and columns, all of one height. The seed has no effect.
    flea:         the flea on `size` marks. The seed has no effect.

    >>> import kakuro_cp as kc
    >>> kc.instance("quasigroup", 30)
    <Quasigroup of order 30, with 312 empty>
    >>> kc.solve(kc.instance("off-by-one", 6, seed=1)).status == "unsolvable"
    True
    """
    meter = Meter(time_limit, cancel)
    make, smallest, largest, _, is_random = family_named(family)
    size = whole_number(size, f"the size of {family}", smallest, largest)
    seed = whole_number(seed, "the seed", 0)
    title = f"{family} {size}" + f" seed {seed}" * is_random
    rng = Random(title)
    if holes is not None:
        if make is not quasigroups.quasigroup:
            raise PuzzleError(f"only a quasigroup takes a number of holes, and not {family}")
        make, title = partial(make, holes=holes), f"{title} holes {holes}"
    puzzle: Puzzle = replace(make(size, rng, meter), title=title)
    return puzzle


def family_named(name: str) -> Family:
    if not isinstance(name, str) or name not in FAMILIES:
        raise unknown_name("family", name, FAMILIES)
    return FAMILIES[name]


def suite(
    family: str | None, sizes: tuple[int, ...], seeds: range, time_limit: float | None = None
) -> Iterator[Puzzle]:
    """By default of every family, and in the standard sizes. No instance comes twice."""
    for name in FAMILIES if family is None else [family]:
        chosen = family_named(name)
        for size in dict.fromkeys(sizes or chosen.standard):
            for seed in seeds if chosen.is_random else seeds[:1]:
                yield instance(name, size, seed=seed, time_limit=time_limit)

"""Where a cross-sum's white cells lie: annealed towards the look of published grids.

A layout is one integer, with bit row * cols + col set for a white cell. The top row and the left
column hold clues, so a shift never carries one row's run into the next.
"""

from collections.abc import Callable
from functools import cache
from math import comb, log
from random import Random

from kakuro_cp.meter import Meter
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import BLOCK
from kakuro_cp.shared.masks import union

# Both are typical of printed puzzles: the white share inside the border, and of runs by length.
_WHITE_SHARE = 0.72
_RUN_SHARES = {2: 0.38, 3: 0.26, 4: 0.17, 5: 0.09, 6: 0.05, 7: 0.025, 8: 0.015, 9: 0.01}

# Under the rule, the share of each length's combinations that a layout should need at most.
_COMBINATIONS_USED = 0.7
_STEPS_PER_CELL = 12


def random_layout(rows: int, cols: int, rule: bool, rng: Random, meter: Meter) -> Kakuro:
    """A grid without clues: connected, symmetric under a half turn, with runs of 2 to 9."""
    plan = _Plan(rows, cols, rule, rng)
    while not plan.is_acceptable(white := plan.annealed(rng, meter)):
        pass
    grid = [[0 if white >> r * cols + c & 1 else BLOCK for c in range(cols)] for r in range(rows)]
    return Kakuro(grid, rule)


class _Plan:
    def __init__(self, rows: int, cols: int, rule: bool, rng: Random) -> None:
        self.cols = cols
        self.cells = [row * cols + col for row in range(1, rows) for col in range(1, cols)]
        self.inside = union(1 << cell for cell in self.cells)
        self.lines = [union(1 << c for c in self.cells if c // cols == r) for r in range(1, rows)]
        self.lines += [union(1 << c for c in self.cells if c % cols == k) for k in range(1, cols)]
        self.edges = (1, self.lines[0]), (cols, self.lines[rows - 1])
        half = (rows * cols + 1) // 2
        self.least_white = half if min(rows, cols) >= 8 else int(0.6 * len(self.cells))
        self.white = round((_WHITE_SHARE + rng.uniform(-0.03, 0.03)) * len(self.cells))
        self.most_runs = {n: comb(9, n) if rule else rows * cols for n in _RUN_SHARES}
        if rule:  # A large grid runs short of combinations, so it gets fewer cells.
            self.white = max(self.least_white + 2, min(self.white, 70 + len(self.cells) * 2 // 5))
        self.runs = self._wanted_runs()
        self.cost_of_runs = cache(self._cost_of_runs)

    def _wanted_runs(self) -> dict[int, float]:
        """What the rule does not allow at one length goes to the next."""
        runs = 2 * self.white / sum(length * share for length, share in _RUN_SHARES.items())
        wanted, cells_over = {}, 0.0
        for length, share in _RUN_SHARES.items():
            count = runs * share + cells_over / length
            wanted[length] = min(count, _COMBINATIONS_USED * self.most_runs[length])
            cells_over = (count - wanted[length]) * length
        return wanted

    def annealed(self, rng: Random, meter: Meter) -> int:
        cols, mirror = self.cols, self.cells[0] + self.cells[-1]
        brushes = [(0,), (0,), (0, 1), (0, cols), (0, 1, cols, cols + 1)]
        # Most changes are refused, so the same ones come up again.
        energy_of, is_connected = cache(self._energy), cache(self._is_connected)
        white, energy = self.inside, energy_of(self.inside)
        steps = _STEPS_PER_CELL * len(self.cells)
        for step in range(steps):
            meter.check()
            cell = rng.choice(self.cells)
            if white >> cell & 1:
                changed = white & ~(1 << cell | 1 << mirror - cell)
            else:
                painted = [min(cell + offset, self.cells[-1]) for offset in rng.choice(brushes)]
                changed = white | union(1 << c | 1 << mirror - c for c in painted) & self.inside
            changed = _fixed_point(self._without_lone_cells, changed)
            allowed = energy - 2.5 * (1.05 - step / steps) * log(1 - rng.random())
            if (new_energy := energy_of(changed)) <= allowed and is_connected(changed):
                white, energy = changed, new_energy
        return white

    def is_acceptable(self, white: int) -> bool:
        *counts, too_long = self._run_counts(white)
        return (
            not too_long
            and white.bit_count() >= self.least_white
            and all(white & line for line in self.lines)
            and all(count <= most for count, most in zip(counts, self.most_runs.values()))
            and sum(map(bool, counts)) > 1
        )

    def _energy(self, white: int) -> float:
        """Open spaces cost most, since their digits can nearly always be swapped."""
        *counts, too_long = self._run_counts(white)
        spaces = self._squares(self._squares(white))
        dark = self.inside & ~white
        dark_edges = walls = 0
        for step, edge in self.edges:
            pairs = dark & dark >> step
            dark_edges += (pairs & edge).bit_count()
            walls += (pairs & pairs >> step).bit_count()
        return (
            sum(map(self.cost_of_runs, _RUN_SHARES, counts))
            + 0.7 * abs(white.bit_count() - self.white)
            + 2 * max(0, self.least_white - white.bit_count())
            + 8 * too_long
            + spaces.bit_count()
            + 6 * self._squares(spaces).bit_count()
            + 1.5 * self._squares(dark).bit_count()
            + 0.5 * dark_edges
            + 1.5 * walls
        )

    def _cost_of_runs(self, length: int, count: int) -> float:
        too_many = max(0, count - 0.85 * self.most_runs[length])
        return 0.5 * abs(count - self.runs[length]) + 3 * too_many

    def _squares(self, cells: int) -> int:
        """The top left corners of the 2x2 squares among the cells."""
        pairs = cells & cells >> 1
        return pairs & pairs >> self.cols

    def _run_counts(self, white: int) -> list[int]:
        """The number of runs of 2 to 9 cells, and then of the cells beyond a ninth."""
        counts = [0] * 9
        for step in (1, self.cols):
            # Each pass moves one cell along every run, and so loses the runs that end there.
            ends = (white & ~(white << step)) << step & white
            before = ends.bit_count()
            for index in range(8):
                ends = ends << step & white
                left = ends.bit_count()
                counts[index] += before - left
                before = left
            while ends:
                counts[8] += ends.bit_count()
                ends = ends << step & white
        return counts

    def _without_lone_cells(self, white: int) -> int:
        return white & (white << 1 | white >> 1) & (white << self.cols | white >> self.cols)

    def _is_connected(self, white: int) -> bool:
        def spread(cells: int) -> int:
            beside = cells << 1 | cells >> 1 | cells << self.cols | cells >> self.cols
            return cells | beside & white

        return _fixed_point(spread, white & -white) == white


def _fixed_point(change: Callable[[int], int], cells: int) -> int:
    while (changed := change(cells)) != cells:
        cells = changed
    return cells

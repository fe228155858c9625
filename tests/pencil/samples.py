"""A puzzle of each kind with one solution, and tiny random ones that may have any number."""

from itertools import product

import kakuro_cp as kc
from kakuro_cp import pencil
from kakuro_cp.pencil.parts import cells_by_region, checking
from tests.samples import ROOT

SAMPLES = {puzzle.kind: puzzle for puzzle in kc.load_all(ROOT / "examples/puzzles/pencil.txt")}


def tiny(kind, rng):
    def grid(rows, cols, *squares):
        return [[rng.choice(squares) for _ in range(cols)] for _ in range(rows)]

    def line(count, *clues):
        return grid(1, count, *clues)[0]

    def regions(rows, cols, count):
        cells = list(product(range(rows), range(cols)))
        labels = {cell: label for label, cell in enumerate(rng.sample(cells, count))}
        while len(labels) < len(cells):
            cell = rng.choice(list(labels))
            if (other := rng.choice(checking.around(cell))) in cells:
                labels.setdefault(other, labels[cell])
        return [[labels[row, col] for col in range(cols)] for row in range(rows)]

    def kenken():
        labels = regions(3, 3, count := rng.randint(2, 4))
        cages = [(rng.choice([0, 1, 2, 3, 6, 9, 12, 36]), rng.choice([*"+-*/", "", ""]))]
        cages += [None] * (count - 1)
        return pencil.Kenken(grid(3, 3, 0), labels, rng.sample(cages, count))

    def heyawake():
        labels = regions(3, 3, 4)
        numbers = {
            cells[-1]: rng.choice([0, 1, 2, *[None] * 6]) for cells in cells_by_region(labels)
        }
        return pencil.Heyawake([[numbers.get((r, c)) for c in range(3)] for r in range(3)], labels)

    def samurai():
        puzzle = SAMPLES["samurai"]
        digits = puzzle.entries(kc.solve(puzzle).solution)
        corner = list(product(range(6, 9), repeat=2))
        return puzzle.with_givens(digits | dict.fromkeys(rng.sample(corner, 2), 0))

    blank = [None] * 6
    runs = [(), (1,), (1,), (2,), (1, 1), (3,), None, None, None]
    return {
        "kenken": kenken,
        "skyscrapers": lambda: pencil.Skyscrapers(
            grid(3, 3, 0), *(line(3, 1, 2, 3, *blank * 2) for _ in range(4))
        ),
        "str8ts": lambda: pencil.Str8ts(grid(3, 3, 0, 0, 0, 0, 0, "x", "x", "2x")),
        "suguru": lambda: pencil.Suguru(grid(2, 3, 0, 0, 0, 0, 3), regions(2, 3, 2)),
        "samurai": samurai,
        "binairo": lambda: pencil.Binairo(grid(4, 4, 0, 0, 0, 0, 0, 1, 2)),
        "nonogram": lambda: pencil.Nonogram(line(3, *runs), line(3, *runs)),
        "akari": lambda: pencil.Akari(grid(3, 3, "x", 0, 1, 2, *blank * 2)),
        "star-battle": lambda: pencil.StarBattle(regions(4, 4, 4)),
        "tents": lambda: pencil.Tents(
            grid(3, 3, "x", None, None, None), line(3, 0, 1, 2, *blank), line(3, 1, *blank)
        ),
        "hitori": lambda: pencil.Hitori(grid(3, 3, 1, 2, 3, 4, None)),
        "heyawake": heyawake,
        "nurikabe": lambda: pencil.Nurikabe(grid(3, 4, 1, 2, 4, 5, "?", *blank * 4)),
        "lits": lambda: pencil.Lits(regions(3, 4, 2)),
        "slitherlink": lambda: pencil.Slitherlink(
            grid(*rng.choice([(2, 2), (1, 3)]), 2, 3, *blank)
        ),
        "masyu": lambda: pencil.Masyu(grid(*rng.choice([(3, 3), (2, 4)]), "w", "b", *blank * 2)),
        "yajilin": lambda: pencil.Yajilin(grid(2, 3, "0e", "1n", "1s", "?", *blank * 3)),
        "hashi": lambda: pencil.Hashi(grid(3, 3, 2, 3, "?", "?", "?", *blank[:4])),
        "shikaku": lambda: pencil.Shikaku(grid(3, 3, 2, 3, "?", "?", *blank)),
        "fillomino": lambda: pencil.Fillomino(grid(3, 3, 1, 2, 3, 4, 5, *blank * 2)),
    }[kind]()

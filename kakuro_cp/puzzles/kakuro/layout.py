"""A cross-sum as it looks in print."""

from collections.abc import Iterator, Sequence

from kakuro_cp.drawing.layout import Layout
from kakuro_cp.drawing.shapes import DARK, INK, SHADE, Polygon, Shape, Text, box, line, moved
from kakuro_cp.language.phrases import Phrase
from kakuro_cp.puzzles.runs import Block, Square

_THIN = 0.025


def layout_of(grid: Sequence[Sequence[Square]], rules: list[str], extra: list[str]) -> Layout:
    squares = {(r, c): square for r, row in enumerate(grid) for c, square in enumerate(row)}
    blocks = {cell: square for cell, square in squares.items() if isinstance(square, Block)}
    clues = _split
    if any(block.up or block.left for block in blocks.values()):
        clues, rules = _arrows, [*rules, Phrase("An arrow points from each clue to its run.")]
    shading = [box(c, r, 1, 1, SHADE if any(block) else DARK) for (r, c), block in blocks.items()]
    marks = [
        shape
        for (row, col), block in blocks.items()
        if any(block)
        for shape in moved(list(clues(block)), col, row)
    ]
    return Layout(
        len(grid),
        len(grid[0]),
        symbols=tuple("123456789"),
        cells=[cell for cell in squares if cell not in blocks],
        rules=rules,
        extra_rules=extra,
        marks=marks,
        underlay=shading,
    )


def _clue(x: float, y: float, clue: int, size: float) -> Text:
    return Text(x, y, str(clue), size * min(1, 2 / len(str(clue))))


def _split(block: Block) -> Iterator[Shape]:
    """The across clue above the diagonal and the down clue below it; an unused half is dark."""
    for clue, corner, centre in (
        (block.across, (1, 0), (0.71, 0.29)),
        (block.down, (0, 1), (0.29, 0.74)),
    ):
        half = (0, 0), corner, (1, 1)
        yield _clue(*centre, clue, 0.375) if clue else Polygon(half, DARK, INK, _THIN)
    yield line((0, 0), (1, 1), INK, _THIN)


def _arrows(block: Block) -> Iterator[Shape]:
    """Each clue at the side where its run is, with an arrowhead that points into the run."""
    alone = sum(map(bool, block)) == 1
    for clue, (dx, dy) in zip(block, ((0, 1), (1, 0), (0, -1), (-1, 0))):
        if clue:
            reach = 0 if alone else 0.2 if dx else 0.24
            yield _clue(0.5 + dx * reach, 0.5 + dy * reach, clue, 0.375 if alone else 0.275)
            x, y = 0.5 + dx * 0.375, 0.5 + dy * 0.375
            tip = 0.5 + dx * 0.49, 0.5 + dy * 0.49
            yield Polygon([(x - dy / 10, y - dx / 10), tip, (x + dy / 10, y + dx / 10)], INK)

"""A small grid for each rule with marks. `python -m tests.drawing.gallery` redraws the picture."""

import kakuro_cp as kc
from kakuro_cp import rules as r
from kakuro_cp.drawing.shapes import Drawing, Text, moved, scaled
from kakuro_cp.drawing.svg import svg
from kakuro_cp.printing.pictures import draw
from tests.samples import ROOT

FILE = ROOT / "docs" / "images" / "variants.svg"
BEND = [(2, 0), (1, 0), (0, 1), (0, 2)]
PANELS = [
    [r.Cage([(0, 0), (0, 1), (1, 0)], 7), r.Cage([(1, 2), (2, 1), (2, 2), (2, 3)], 10)],
    [r.Thermometer(BEND), r.SlowThermometer([(3, 1), (2, 2), (1, 3)])],
    [r.Arrow([(0, 0)], [(0, 0), (1, 1), (1, 2)]), r.BetweenLine([(3, 0), (3, 1), (3, 2), (2, 3)])],
    [r.Renban(BEND), r.Whisper([(3, 0), (3, 1), (2, 2), (1, 3)])],
    [r.RegionSumLine(BEND), r.ZipperLine([(3, 0), (3, 1), (2, 2), (1, 3), (0, 3)])],
    [r.EntropicLine(BEND), r.ModularLine([(3, 0), (3, 1), (2, 2), (1, 3)])],
    [r.RowIndexer((1, 2)), r.ColumnIndexer((2, 0)), r.ColumnIndexer((3, 0))],
    [r.WhiteDot([(0, 0), (0, 1)]), r.BlackDot([(1, 2), (1, 3)]), r.XV([(2, 1), (3, 1)], "V")],
    [r.Odd((0, 1)), r.Even((2, 2)), r.OneOf((3, 0), [1, 4])],
    [r.Minimum((1, 1)), r.Maximum((2, 2))],
    [r.Quadruple([(0, 0), (0, 1), (1, 0), (1, 1)], [1, 2, 4]), r.Clone(BEND[:1], [(3, 3)])],
    [r.ExtraRegion([(0, 2), (1, 2), (1, 3), (2, 3)]), r.Palindrome([(1, 0), (2, 1), (3, 2)])],
    [r.FallingDiagonal(), r.RisingDiagonal()],
    [r.LittleKiller((-1, 0), "DR", 6), r.Sandwich((2, -1), 5)],
    [r.XSum((-1, 1), 10), r.Skyscraper((2, 4), 3)],
]
JIGSAW = [[0, 0, 0, 1], [0, 2, 1, 1], [2, 2, 1, 3], [2, 3, 3, 3]]


def gallery():
    blank = [[0] * 4] * 4
    puzzles = [
        *(kc.Sudoku(blank, rules=rules) for rules in PANELS),
        kc.Sudoku(blank, regions=JIGSAW),
    ]
    shapes = []
    for index, puzzle in enumerate(puzzles):
        left, top = 200 * (index % 4), 206 * (index // 4)
        picture = draw(puzzle)
        shapes += moved(scaled(picture, 164 / picture.width).shapes, left + 18, top + 10)
        names = ", ".join(dict.fromkeys(type(rule).__name__ for rule in puzzle.rules))
        shapes.append(Text(left + 100, top + 188, names or "regions=", 12))
    return svg(Drawing(800, 824, shapes), "The marks of each rule")


if __name__ == "__main__":
    FILE.write_text(gallery(), "utf-8")

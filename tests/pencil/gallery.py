"""Each pencil kind, unsolved and solved. `python -m tests.pencil.gallery` redraws the picture."""

import kakuro_cp as kc
from kakuro_cp.drawing.shapes import Drawing, Text, moved, scaled
from kakuro_cp.drawing.svg import svg
from tests.pencil.samples import SAMPLES
from tests.samples import ROOT

FILE = ROOT / "docs" / "images" / "pencil.svg"
SIDE, WIDTH, HEIGHT = 180, 440, 226


def gallery():
    shapes = []
    for index, (kind, puzzle) in enumerate(SAMPLES.items()):
        left, top = WIDTH * (index % 2) + 15, HEIGHT * (index // 2) + 30
        shapes.append(Text(left, top - 14, kind, 14, anchor="start"))
        for shift, solution in (0, None), (SIDE + 22, kc.solve(puzzle).solution):
            picture = puzzle.picture(solution)
            fitted = scaled(picture, SIDE / max(picture.width, picture.height))
            shapes += moved(fitted.shapes, left + shift, top)
    return svg(Drawing(2 * WIDTH, HEIGHT * len(SAMPLES) // 2, shapes), "Twenty kinds of puzzle")


if __name__ == "__main__":
    FILE.write_text(gallery(), "utf-8")

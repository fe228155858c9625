from kakuro_cp.drawing import INK, Circle, Layout, Polygon, Polyline, Text, box
from kakuro_cp.drawing.grid import CELL, border, draw_grid
from kakuro_cp.drawing.highlights import Highlights
from kakuro_cp.drawing.svg import svg

CELLS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def square(**options):
    return Layout(2, 2, "AB", CELLS, **options)


def of_type(drawing, kind):
    return [shape for shape in drawing.shapes if isinstance(shape, kind)]


def test_a_region_of_any_shape_has_a_thick_border():
    layout = square(regions=[CELLS[:3]])
    lines = {
        tuple(round(z / CELL - border(layout)) for point in shape.points for z in point)
        for shape in of_type(draw_grid(layout), Polygon)
        if len(shape.points) == 2 and shape.width > 2
    }
    across = {(0, 0, 2, 0), (1, 1, 2, 1), (0, 2, 1, 2)}
    assert lines == across | {(y, x, v, u) for x, y, u, v in across}


def test_givens_entries_and_notes_use_the_symbols():
    drawing = draw_grid(square(), {(0, 0): 2}, [[1, 1], [7, 0]], Highlights({}, {(1, 1): (1, 2)}))
    written = [(text.text, text.bold) for text in of_type(drawing, Text)]
    assert written == [("B", True), ("A", False), ("7", False), ("A B", False)]


def test_a_margin_makes_room_for_marks():
    drawing = draw_grid(square(margin=1, marks=[Circle(-0.5, -0.5, 0.25, INK)]))
    (circle,) = of_type(drawing, Circle)
    assert (round(drawing.width), round(circle.x), circle.radius) == (164, 22, 10)


def test_a_highlight_covers_shading_but_no_line():
    underlay = [Polyline([(0.5, 0.5), (1.5, 0.5)], "grey", 0.2, 0.1), box(0, 0, 1, 1, "silver")]
    text = svg(draw_grid(square(underlay=underlay), highlights=Highlights({(0, 0): "gold"})), "")
    assert text.index("silver") < text.index("gold") < text.index("grey")
    assert 'stroke-width="8" stroke-linecap="round" stroke-dasharray="4"' in text


def test_inset_cells_are_boxes_of_their_own():
    boxes = of_type(draw_grid(square(inset=0.25)), Polygon)
    assert [round(shape.points[1][0] - shape.points[0][0]) for shape in boxes] == [CELL / 2] * 4

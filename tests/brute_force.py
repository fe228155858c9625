"""Every solution of a small puzzle, by plain search that shares no code with the library."""

from itertools import count, islice, product

import kakuro_cp as kc


def solutions(puzzle):
    """All solutions, or all optimal ones."""
    search = {"kakuro": kakuro, "sudoku": sudoku, "bar-views": bar_views, "flea": flea}
    return search[puzzle.kind](puzzle)


def _fill(grid, cells, digits, legal):
    if not cells:
        yield tuple(map(tuple, grid))
        return
    (row, col), *rest = cells
    for digit in digits:
        grid[row][col] = digit
        if legal(row, col):
            yield from _fill(grid, rest, digits, legal)
    grid[row][col] = 0


def _lines(puzzle):
    """Each maximal line of white cells, with the clues at its ends."""

    def at(row, col):
        inside = 0 <= row < puzzle.rows and 0 <= col < puzzle.cols
        return puzzle.grid[row][col] if inside else kc.Block()

    for row, col in product(range(puzzle.rows), range(puzzle.cols)):
        for down, right, near, far in ((0, 1, "across", "left"), (1, 0, "down", "up")):
            if isinstance(at(row, col), int) and not isinstance(at(row - down, col - right), int):
                cells, end = [], (row, col)
                while isinstance(at(*end), int):
                    cells.append(end)
                    end = end[0] + down, end[1] + right
                clues = {getattr(at(row - down, col - right), near), getattr(at(*end), far)} - {0}
                if clues or not puzzle.free_lines:
                    yield cells, clues


def kakuro(puzzle):
    grid = [[square if isinstance(square, int) else 0 for square in row] for row in puzzle.grid]
    lines = list(_lines(puzzle))

    def legal(*_):
        for cells, clues in lines:
            digits = [grid[row][col] for row, col in cells if grid[row][col]]
            if len(set(digits)) < len(digits) or any(sum(digits) > clue for clue in clues):
                return False
            if len(digits) == len(cells) and clues - {sum(digits)}:
                return False
        return True

    def obeys_rule(filled):
        clued = [cells for cells, clues in lines if clues and len(cells) > 1]
        return len({frozenset(filled[r][c] for r, c in cells) for cells in clued}) == len(clued)

    empty = [cell for cell, given in puzzle.cells.items() if not given]
    found = _fill(grid, empty, range(1, 10), legal) if legal() else ()
    return {filled for filled in found if not puzzle.unique_combinations or obeys_rule(filled)}


def sudoku(puzzle, most=None):
    size = puzzle.rows
    height, width = {4: (2, 2), 6: (2, 3)}[size]
    grid = [list(row) for row in puzzle.grid]

    def legal(row, col):
        return not any(
            grid[r][c] == grid[row][col]
            and (r, c) != (row, col)
            and (r == row or c == col or (r // height, c // width) == (row // height, col // width))
            for r, c in product(range(size), repeat=2)
        )

    if not all(legal(*cell) for cell, given in puzzle.cells.items() if given):
        return set()
    empty = [cell for cell, given in puzzle.cells.items() if not given]
    return set(islice(_fill(grid, empty, range(1, size + 1), legal), most))


def bar_views(puzzle):
    heights = range(max(puzzle.front) + 1)
    rows = [
        [row for row in product(heights, repeat=puzzle.cols) if max(row) == top]
        for top in puzzle.front
    ]
    solids = [solid for solid in product(*rows) if tuple(map(max, zip(*solid))) == puzzle.side]
    least = min(map(volume, solids), default=None)
    return {solid for solid in solids if volume(solid) == least}


def volume(solid):
    return sum(map(sum, solid))


def flea(puzzle):
    m = puzzle.modulus

    def catches(tries):
        free = set(product(range(m), repeat=2))
        for mark in tries:
            free = {(now, (before + now) % m) for before, now in free if (before + now) % m != mark}
        return not free

    for length in count() if puzzle.max_length is None else range(puzzle.max_length + 1):
        if found := set(filter(catches, product(range(m), repeat=length))):
            return found
    return set()

"""Which cells a result, a step or a diagnosis is about, and in what colour."""

from collections import defaultdict

from kakuro_cp.diagnosis.report import Diagnosis
from kakuro_cp.puzzles.base import Grid
from kakuro_cp.puzzles.kakuro import Kakuro
from kakuro_cp.puzzles.runs import Block, Run
from kakuro_cp.puzzles.statements import Clue, Statement
from kakuro_cp.reasoning.board import GridPuzzle
from kakuro_cp.reasoning.steps import Step
from kakuro_cp.render.grids import Marks
from kakuro_cp.search import Status
from kakuro_cp.shared.words import Cell

NOTICE, FOCUS, FAULT = "#ffe9a8", "#bfe8c4", "#f8c4c4"


def of_alternative(puzzle: GridPuzzle, solution: Grid, alternative: Grid) -> Marks:
    notes = {
        (row, col): (alternative[row][col],)
        for row, col in puzzle.cells
        if solution[row][col] != alternative[row][col]
    }
    return Marks(dict.fromkeys(notes, NOTICE), notes)


def of_step(step: Step) -> tuple[Grid, Marks]:
    """The grid after the step. Its grounds are yellow, a digit placed green, and a loss red."""
    entries = [list(row) for row in step.position.grid()]
    colours = dict.fromkeys(step.cells, NOTICE)
    lost: dict[Cell, tuple[int, ...]] = defaultdict(tuple)
    for row, col, digit in step.eliminations:
        colours[row, col] = FAULT
        lost[row, col] += (digit,)
    for row, col, digit in step.placements:
        colours[row, col], entries[row][col] = FOCUS, digit
    notes = {(r, c): tuple(sorted(digits)) for (r, c), digits in lost.items() if not entries[r][c]}
    return tuple(map(tuple, entries)), Marks(colours, notes)


def of_diagnosis(diagnosis: Diagnosis) -> Marks:
    """A conflict is yellow and its best suspects red. Open cells are yellow, and givens green."""
    puzzle, repairs = diagnosis.puzzle, diagnosis.repairs
    cells = [cell for s in diagnosis.conflict for cell in (*s.cells, _written_at(puzzle, s))]
    best = [repair for repair in repairs if repair.status is Status.UNIQUE] or repairs
    colours = dict.fromkeys([*cells, *diagnosis.open_cells], NOTICE)
    colours |= {_written_at(puzzle, repair.target): FAULT for repair in best}
    return Marks(colours | dict.fromkeys(diagnosis.givens, FOCUS), diagnosis.open_cells)


def _written_at(puzzle: GridPuzzle, statement: Statement) -> Cell:
    if not (isinstance(statement, Clue) and isinstance(puzzle, Kakuro)):
        return statement.cells[0]
    run = statement.source
    assert isinstance(run, Run)
    row, col = run.cell(-1)
    block = puzzle.grid[row][col] if min(row, col) >= 0 else None
    leads = isinstance(block, Block) and getattr(block, run.direction) == run.clue
    return run.cell(-1 if leads else run.length)

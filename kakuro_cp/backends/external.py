"""A CNF in a program that reads DIMACS. Each question is a new run, and its answer is checked."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from kakuro_cp.backends.base import Backend, Optimum
from kakuro_cp.backends.programs import run_program
from kakuro_cp.backends.solver_output import UNDECIDED, literals_in, verdict_in
from kakuro_cp.backends.solvers import ExternalSolver
from kakuro_cp.encoders.formula import Formula
from kakuro_cp.encoders.linear import diagram
from kakuro_cp.errors import PuzzleError, TimeLimitError, quoted
from kakuro_cp.meter import Meter
from kakuro_cp.model import Linear, Values

# The exit codes of the SAT Competition.
_SATISFIABLE, _UNSATISFIABLE = 10, 20


class ExternalBackend(Backend):
    def __init__(self, formula: Formula, solver: ExternalSolver, meter: Meter) -> None:
        self._formula, self._solver, self._meter = formula, solver, meter
        meter.variables, meter.clauses = formula.top, len(formula.clauses)

    def find(self) -> Values | None:
        formula = self._formula
        self._meter.check()
        if not all(formula.clauses):
            return None
        try:
            true = self._run() if formula.clauses else set()
        except TimeLimitError:
            raise
        except PuzzleError as error:
            raise self._fault(error.cause) from None
        if true is None:
            return None
        return formula.decode([n if n in true else -n for n in range(1, formula.top + 1)])

    def exclude(self, values: Values) -> None:
        self._formula.clauses.append(self._formula.differing_from(values))

    def minimise(self) -> Optimum:
        """Halve the gap between the best solution and the bound until it closes."""
        model = self._formula.model
        if (best := model.start or self.find()) is None:
            return Optimum(None, None, finished=True)
        bound = model.least_cost()
        try:
            while bound < model.cost(best):
                middle = (bound + model.cost(best)) // 2
                if (found := self._find_within(middle)) is None:
                    bound = middle + 1
                elif model.cost(best := found) < bound:
                    raise self._fault("solved a formula that it had called unsatisfiable")
        except TimeLimitError:
            return Optimum(best, bound, finished=False)
        return Optimum(best, bound, finished=True)

    def _find_within(self, cost: int) -> Values | None:
        formula, terms = self._formula, self._formula.model.objective or ()
        self._meter.begin("encode")
        for _, variable in terms:
            formula.literals(variable)  # A fixed variable's clause has to outlast the bound's.
        kept = len(formula.clauses)
        try:
            diagram(formula, Linear(terms, formula.model.least_cost(), cost, "the objective"))
            return self.find()
        finally:
            del formula.clauses[kept:]

    def _run(self) -> set[int] | None:
        """The true literals of an assignment that satisfies every clause, or None."""
        formula, meter = self._formula, self._meter
        meter.begin("load")
        with TemporaryDirectory(prefix="kakuro-cp-", ignore_cleanup_errors=True) as name:
            cnf, result = Path(name, "formula.cnf"), Path(name, "result")
            with cnf.open("w", newline="\n") as file:
                file.write(f"p cnf {formula.top} {len(formula.clauses)}\n")
                file.writelines(
                    " ".join(map(str, c)) + " 0\n" for c in meter.paced(formula.clauses)
                )
            meter.begin("solve")
            code, output, errors = run_program(self._solver.on(cnf, result), Path(name), meter)
            meter.begin("check")
            written = result.read_text("utf-8", "replace") if result.is_file() else ""
        last_line = _last_line(errors.strip() or output)
        # Statistics may begin with a number, and are no assignment.
        lines = [line for line in output.splitlines() if not line.lstrip("- \t")[:1].isdigit()]
        lines += written.splitlines()
        said = set(filter(None, map(verdict_in, lines)))
        # Solvers do not agree on an exit code for giving up: CryptoMiniSat's is 15.
        if said and said <= set(UNDECIDED):
            raise TimeLimitError("the solver gave up")
        if code not in (0, _SATISFIABLE, _UNSATISFIABLE):
            ending = f"was ended by signal {-code}" if code < 0 else f"failed with exit code {code}"
            raise PuzzleError(ending + last_line)
        literals = _answer(lines, said, formula.top, last_line)
        if code == (_SATISFIABLE if literals is None else _UNSATISFIABLE):
            raise PuzzleError(f"gave an answer that contradicts its exit code, {code}")
        return None if literals is None else _checked(literals, formula)

    def _fault(self, cause: str) -> PuzzleError:
        return PuzzleError(f"the solver {self._solver} {cause}")


def _answer(lines: list[str], said: set[str], variables: int, last_line: str) -> list[int] | None:
    has_values = any(line.startswith("v ") or line.lstrip("-")[:1].isdigit() for line in lines)
    if not has_values and said & {"SAT", "SATISFIABLE"}:
        raise PuzzleError(
            "says satisfiable, but gave no assignment; if it writes one to a file, "
            "put {output} in the command where that file's name goes"
        )
    if not has_values and not said & {"UNSAT", "UNSATISFIABLE"}:
        raise PuzzleError(f"printed no answer in s and v lines{last_line}")
    try:
        literals = literals_in("\n".join(lines), variables)
    except PuzzleError as error:
        raise PuzzleError(f"gave an answer that cannot be read: {error.cause}") from None
    if literals is None and has_values:
        raise PuzzleError("says unsatisfiable, but gave an assignment")
    return literals


def _checked(literals: Sequence[int], formula: Formula) -> set[int]:
    """A variable that the solver leaves out is false."""
    true = set(literals) - {0}
    for literal in true:
        if abs(literal) > formula.top:
            raise PuzzleError(f"gave an assignment with {literal}, which is not in the formula")
        if -literal in true:
            raise PuzzleError(f"gave an assignment with both {literal} and {-literal}")
    true |= {-n for n in range(1, formula.top + 1) if n not in true}
    for clause in filter(true.isdisjoint, formula.clauses):
        raise PuzzleError(f"gave a wrong assignment: it breaks the clause {quoted(clause)}")
    return true


def _last_line(text: str) -> str:
    lines = text.strip().splitlines()
    return f"; its last line is {quoted(lines[-1], 200)}" if lines else ""

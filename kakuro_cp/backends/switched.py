"""One SAT solver that keeps what it learns, and solves under assumptions."""

from collections.abc import Collection, Iterator

from kakuro_cp.backends.base import Core
from kakuro_cp.backends.sat import SatBackend
from kakuro_cp.backends.solvers import DEFAULT_SOLVER
from kakuro_cp.encoders import choices, cnf
from kakuro_cp.meter import Meter
from kakuro_cp.model import Model, Values
from kakuro_cp.model.conditions import Domains
from kakuro_cp.shared.masks import is_single, lowest, values_of


class SwitchedSat(SatBackend):
    """A question may narrow the domains, and switch off any of the `switched` constraints."""

    def __init__(
        self, model: Model, switched: Collection[int], meter: Meter, budget: int | None
    ) -> None:
        formula = cnf.to_cnf(model, choices.Parts(), meter, lazily=True, switched=switched)
        super().__init__(formula, DEFAULT_SOLVER, meter, budget=budget)
        self.core = Core(set(), set())
        """After a question with no solution, the constraints and domains that rule one out."""

    def prefer(self, masks: Domains) -> None:
        domains = self.formula.model.domains
        self.native.set_phases(
            [
                self.formula.literals(variable)[value]
                for variable, mask in enumerate(masks)
                if not is_single(domains[variable])
                for value in values_of(domains[variable] & mask)
            ]
        )

    def solutions(self, domains: Domains, off: Collection[int]) -> Iterator[Values]:
        """Each answer once. No domain may be empty."""
        switches, narrowing = self.formula.switches, dict(self._narrowing(domains))
        guard = self.formula.new("the answers so far are excluded")
        assumed = [-x if index in off else x for index, x in switches.items()]
        assumed += [*narrowing, guard]
        try:
            while (values := self.find(assumed)) is not None:
                yield values
                self.native.add_clause([-guard, *self.formula.differing_from(values)])
            core = set(self.native.get_core() or ())
            self.core = Core(
                {index for index, literal in switches.items() if literal in core},
                {variable for literal, variable in narrowing.items() if literal in core},
            )
        finally:
            if self.native is not None:
                self.native.add_clause([-guard])

    def _narrowing(self, domains: Domains) -> Iterator[tuple[int, int]]:
        """The literals that keep the variables within these domains, each with its variable."""
        for variable, (narrow, whole) in enumerate(zip(domains, self.formula.model.domains)):
            if lost := whole & ~narrow:
                literals = self.formula.literals(variable)
                if is_single(narrow):
                    yield literals[lowest(narrow)], variable
                else:
                    yield from ((-literals[value], variable) for value in values_of(lost))

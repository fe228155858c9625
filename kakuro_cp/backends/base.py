"""What the search asks of a solver."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

from kakuro_cp.model import Values


class OutOfBudget(Exception):
    """A stage of the portfolio has done what it may, and the next should take over."""


class Core(NamedTuple):
    """An unsatisfiable core: constraints, by index, and variables whose domains it relies on."""

    constraints: set[int]
    variables: set[int]


class Optimum(NamedTuple):
    """The best values found and a proved lower bound; `finished` unless it was cut short."""

    values: Values | None
    bound: int | None
    finished: bool


class Backend(ABC):
    """A solver loaded with one model. Use it in a `with` block, from one thread at a time."""

    @abstractmethod
    def find(self) -> Values | None:
        """A solution that is not excluded, or None. Raises `TimeLimitError` or `OutOfBudget`."""

    @abstractmethod
    def exclude(self, values: Values) -> None:
        """Rule out every solution that has these values on the answer variables."""

    @abstractmethod
    def minimise(self) -> Optimum:
        """Minimise the model's objective until that is proved or time runs out."""

    def close(self) -> None:  # noqa: B027
        """Free the native solver, if one is kept between calls."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

"""Progress bars. tqdm is imported only when one is shown."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def with_progress(
    items: Iterable[T],
    shown: bool,
    total: int | None = None,
    unit: str = "puzzles",
    size: Callable[[T], int] = lambda _: 1,
) -> Iterator[T]:
    if not shown:
        yield from items
        return
    from tqdm.auto import tqdm

    # Without tqdm's monitor thread, it is safe to fork workers while the bar is up.
    bar = type("Bar", (tqdm,), {"monitor_interval": 0})
    with bar(total=total, unit=f" {unit}", leave=False, miniters=1) as shown_bar:
        for item in items:
            yield item
            shown_bar.update(size(item))

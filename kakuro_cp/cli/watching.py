"""Show how a long call is getting on, and let Ctrl-C end it with what it has."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kakuro_cp.cli.output import note, shows_progress
from kakuro_cp.meter import Watch

_QUIET_SECONDS = 1
_ADVICE_SECONDS = 5
_REDRAW_SECONDS = 0.2
_CLEAR_LINE = "\r\x1b[K"


class Progress(Watch):
    """Passed to calls as `cancel`. `advice` is given once, terminal or not, if one takes long."""

    def __init__(self, advice: str = "") -> None:
        self._advice = advice
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._began, self._is_drawn = 0.0, False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around all the calls. It ends in `KeyboardInterrupt` if any of them was cut short."""
        if shows_progress() or self._advice:
            threading.Thread(target=self._draw_until_closed, daemon=True).start()
        try:
            yield
            if self.is_cancelled:
                raise KeyboardInterrupt
        except KeyboardInterrupt as interrupt:
            if so_far := self._so_far():
                interrupt.add_note(so_far)
            raise
        finally:
            self._closed.set()

    @contextmanager
    def of_call(self, keeps_result: bool) -> Iterator[None]:
        """Around one call. With `keeps_result`, a first Ctrl-C cancels it and a second aborts."""
        is_main = threading.current_thread() is threading.main_thread()
        is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if catches := keeps_result and is_main and is_default:
            signal.signal(signal.SIGINT, self._cancel)
        self.meter, self._began = None, time.monotonic()
        try:
            yield
            if not self.is_cancelled:
                self.meter = None
        finally:
            if catches:
                signal.signal(signal.SIGINT, signal.default_int_handler)
            with self._lock:
                self._began = 0.0
                if self._is_drawn:
                    self._draw("")

    def _cancel(self, *_: object) -> None:
        self.is_cancelled = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def _draw_until_closed(self) -> None:
        while not self._closed.wait(_REDRAW_SECONDS):
            with self._lock:
                seconds = time.monotonic() - self._began if self._began else 0
                if seconds >= _ADVICE_SECONDS and self._advice:
                    if self._is_drawn:
                        self._draw("")
                    note(f"{self._so_far() or 'still at work'}; {self._advice}")
                    self._advice = ""
                if seconds >= _QUIET_SECONDS and shows_progress():
                    self._draw(", ".join(filter(None, [f"{seconds:.0f} s", self._so_far()])))

    def _draw(self, text: str) -> None:
        print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)
        self._is_drawn = bool(text)

    def _so_far(self) -> str:
        if (meter := self.meter) is None:
            return ""
        figures = {"best": meter.best, "bound": meter.bound}
        parts = [f"{name} {value:,}" for name, value in figures.items() if value is not None]
        if meter.solutions:
            parts.append(f"{meter.solutions:,} solution{'s' * (meter.solutions > 1)} so far")
        return ", ".join(parts)

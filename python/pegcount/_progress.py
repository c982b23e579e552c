"""What a job runs with, and the line that shows how far a long one has come."""

import shutil
import sys
from dataclasses import dataclass
from datetime import timedelta
from typing import TextIO

BAR_WIDTH = 20


class ProgressLine:
    """One line that is redrawn in a terminal or a notebook, and never written to a file or a pipe."""

    def __init__(self, *, quiet: bool) -> None:
        self._stream = None if quiet else _watched_stream()
        self._width = 0

    def show(self, task: str, done: float | None, seconds: int, forecast: int | None) -> None:
        """Draw the time so far, the time expected in all, and the share of the present task that is done."""
        time = f"{timedelta(seconds=seconds)}" + (f" of about {timedelta(seconds=forecast)}" if forecast else "")
        bar = "" if done is None else f" [{'#' * int(BAR_WIDTH * min(done, 1)):{BAR_WIDTH}}]"
        # A task can name a board, whose name is the user's text.
        line = f"{time}{bar} {''.join(filter(str.isprintable, task))}"
        self._draw(line[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        """Erase the line, if one was drawn."""
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        if self._stream:
            print(f"\r{line:{self._width}}", end="" if line else "\r", file=self._stream, flush=True)
            self._width = len(line)


@dataclass(frozen=True)
class Resources:
    """The budget in bytes, the number of threads, and whether to hide progress."""

    memory: int | None
    threads: int
    quiet: bool

    @property
    def progress_line(self) -> ProgressLine:
        """A new line, for one job."""
        return ProgressLine(quiet=self.quiet)


def _watched_stream() -> TextIO | None:
    # A notebook shows standard error in red, as a failure.
    if type(sys.stdout).__module__.startswith("ipykernel"):
        return sys.stdout
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None

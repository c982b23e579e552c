"""The keywords that the questions share, as plain data that can be pickled."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar

from pegcount import _checks as check
from pegcount import _native
from pegcount._board import Board
from pegcount._checks import Hole, Jump
from pegcount._progress import Resources

BoardLike: TypeAlias = Board | str | PathLike[str]
T = TypeVar("T")

# The keywords that say where the games begin and what wins, each with its check.
CHECKS: dict[str, Callable[[str, Any], object]] = {
    "start": check.hole,
    "position": check.position,
    "pegs": check.holes,
    "empty": check.holes,
    "moves": check.moves,
    "finish": check.hole,
    "leave": check.whole,
    "to": check.position,
}


class Options(TypedDict, total=False):
    """The keywords that every question takes.

    Attributes:
        labels: How holes are named: "one" (the default), "zero", "letters", "hex", "grid", "rowcol" or "rowcol0".
            Tables always number them from 1.
        peg: The mark of a peg in a drawing. By default it is inferred from the drawing.
        memory: The budget, in bytes or as a size such as "12GB". The default is most of what is free.
        threads: The number of threads. The default, 0, is one for each core.
        quiet: Show no progress.
    """

    labels: str
    peg: str | None
    memory: float | str | None
    threads: int
    quiet: bool


class PositionAndGoal(Options, total=False):
    """The keywords that `count` and `solve` share, for their overloads."""

    start: Hole | None
    position: check.Position | None
    pegs: check.Holes | None
    empty: check.Holes | None
    moves: check.Moves | None
    finish: Hole | None
    leave: int | None
    to: check.Position | None


class Question:
    """A board, the options, and the keywords of `CHECKS`. `starts` is the `start` of a report, which takes several."""

    def __init__(self, board: BoardLike, options: Options, starts: check.Holes | None = None, **given: object) -> None:
        for keyword in options.keys() - Options.__optional_keys__:
            raise TypeError(f"this function has no keyword `{keyword}`")
        memory, self.peg = options.get("memory"), options.get("peg")
        if self.peg is not None and len(check.text("peg", self.peg)) != 1:
            raise ValueError(f"`peg` takes one character, not {self.peg!r}")
        self.resources = Resources(
            None if memory is None else check.size("memory", memory),
            check.whole("threads", options.get("threads", 0)),
            check.flag("quiet", options.get("quiet", False)),
        )
        self.labels = check.text("labels", options.get("labels", "one"))
        self.starts = None if starts is None else check.holes("start", starts)
        for keyword, checked in CHECKS.items():
            setattr(self, keyword, None if given.get(keyword) is None else checked(keyword, given[keyword]))
        if not isinstance(board, Board | str | PathLike):
            raise check.wrong_type("board", "a built-in name, a path or a `Board`", board)
        self._board = board if isinstance(board, Board) else Board(board)

    def native(self) -> _native.Question:
        """Hand the keywords to the native module, which counts."""
        return _native.Question(self._board._native, self)

    def hole(self, label: str) -> Hole:
        """Give a hole as a number where the labels count the holes, and else as its label."""
        return int(label) if self.labels.strip().lower() in ("one", "zero") else label

    def jump(self, labels: tuple[str, str]) -> Jump:
        """Give the hole that a jump leaves and the hole that it reaches."""
        return self.hole(labels[0]), self.hole(labels[1])


class Counted(Generic[T]):
    """A native result. It is pickled as its question, and counted again only if that copy is asked for it."""

    def __init__(
        self, count: Callable[[_native.Question, dict[str, Any]], T], question: Question, /, **choices: object
    ) -> None:
        self.resources = question.resources
        self._recipe = count, question, choices
        self._result: T | None = None

    def result(self) -> T:
        """Count, unless that has been done."""
        if self._result is None:
            count, question, choices = self._recipe
            self._result = count(question.native(), choices)
        return self._result

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_result": None}

"""Checks the values of keywords, and turns them into the text that the library reads."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from os import PathLike
from typing import TypeAlias, TypedDict

from pegcount import _native
from pegcount._board import Board
from pegcount._progress import ProgressLine

BoardLike: TypeAlias = Board | str | PathLike[str]
Hole: TypeAlias = int | str
Holes: TypeAlias = Hole | Iterable[Hole]
Jump: TypeAlias = tuple[Hole, Hole]
Moves: TypeAlias = str | Iterable[Jump | str]
PegCount: TypeAlias = int | str | tuple[int | None, int | None]
Position: TypeAlias = int | str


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


class Question:
    """A board and the options, which are then given a start or a position, and last a goal."""

    def __init__(self, board: BoardLike, options: Options) -> None:
        for keyword in options.keys() - Options.__optional_keys__:
            raise TypeError(f"this function has no keyword `{keyword}`")
        memory, peg = options.get("memory"), options.get("peg")
        if peg is not None and len(peg) != 1:
            raise ValueError(f"`peg` must be one character, not {peg!r}")
        self.runner = _native.Runner(
            memory if memory is None or isinstance(memory, str) else f"{memory} B",
            whole("threads", options.get("threads", 0)),
            ProgressLine(quiet=options.get("quiet", False)),
        )
        self._labels = options.get("labels", "one")
        board = board if isinstance(board, Board) else Board(board)
        self.native = _native.Question(board._native, self._labels, peg, self.runner)

    def from_starts(self, start: Holes | None) -> Question:
        """Ask about these starts, or about all."""
        if start is not None:
            self.native.set_starts(_hole_texts("start", start))
        return self

    def from_position(
        self,
        start: Hole | None,
        position: Position | None = None,
        pegs: Holes | None = None,
        empty: Holes | None = None,
        moves: Moves | None = None,
    ) -> Question:
        """Ask about one position."""
        choices = {
            "start": None if start is None else [_hole_text("start", start)],
            "position": None if position is None else [_position_text("position", position)],
            "pegs": None if pegs is None else _hole_texts("pegs", pegs),
            "empty": None if empty is None else _hole_texts("empty", empty),
        }
        keyword = only_one(**choices)
        self.native.set_position((keyword, choices[keyword] or []) if keyword else None, _moves_text(moves))
        return self

    def to_goal(self, finish: Hole | None, leave: int | None, to: Position | None) -> Question:
        """Set what wins."""
        only_one(finish=finish, leave=leave, to=to)
        self.native.set_goal(
            None if finish is None else _hole_text("finish", finish),
            None if leave is None else whole("leave", leave),
            None if to is None else _position_text("to", to),
        )
        return self

    def hole(self, label: str) -> Hole:
        """Give a hole as a number where the labels count the holes, and else as its label."""
        return int(label) if self._labels.lower() in ("one", "zero") else label

    def jump(self, labels: tuple[str, str]) -> Jump:
        """Give the hole that a jump leaves and the hole that it reaches."""
        return self.hole(labels[0]), self.hole(labels[1])


def only_one(**values: object) -> str | None:
    """Name the keyword that is not None, and refuse more than one."""
    given = [keyword for keyword, value in values.items() if value is not None]
    if len(given) > 1:
        raise ValueError(f"`{given[0]}` and `{given[1]}` cannot be used together; leave one out")
    return given[0] if given else None


def whole(keyword: str, value: int, least: int = 0) -> int:
    """Check a whole number, so that it neither wraps nor is read as other text."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= operator.index(value) < 2**64:
        raise ValueError(f"`{keyword}` takes a whole number from {least} up to 2**64 - 1, not {value!r}")
    return operator.index(value)


def words(keyword: str, value: str | Iterable[str] | None) -> list[str] | None:
    """List names that were given as a list, or in a string with commas between."""
    if value is None:
        return None
    listed = value.split(",") if isinstance(value, str) else list(value)
    if not listed:
        raise ValueError(f"`{keyword}` is empty; name at least one, or leave it out")
    return listed


def peg_range(peg_count: PegCount | None) -> str | None:
    """Write a number of pegs, or the fewest and the most, as the option of the command line has them."""
    if peg_count is None or isinstance(peg_count, str):
        return peg_count
    if not isinstance(peg_count, Iterable):
        return str(whole("peg_count", peg_count))
    if not isinstance(peg_count, tuple | list) or len(peg_count) != 2:
        raise ValueError(f"`peg_count` takes a number, or the fewest and the most such as (5, 8), not {peg_count!r}")
    return "..".join("" if end is None else str(whole("peg_count", end)) for end in peg_count)


def _hole_text(keyword: str, hole: Hole) -> str:
    return hole if isinstance(hole, str) else str(whole(keyword, hole))


def _hole_texts(keyword: str, holes: Holes) -> list[str]:
    listed = holes if isinstance(holes, Iterable) and not isinstance(holes, str) else [holes]
    return [_hole_text(keyword, hole) for hole in listed]


def _position_text(keyword: str, position: Position) -> str:
    if isinstance(position, str):
        return position
    if not hasattr(position, "__index__"):
        raise ValueError(f"`{keyword}` takes a drawing in a string, or a bit mask, not {position!r}")
    return hex(whole(keyword, position))


def _moves_text(moves: Moves | None) -> str:
    if moves is None or isinstance(moves, str):
        return moves or ""
    return " ".join(">".join(_hole_texts("moves", move)) for move in moves)

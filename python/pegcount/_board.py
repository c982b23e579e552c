"""Boards: built in, read from a file, or drawn in a string."""

from __future__ import annotations

import os
from os import PathLike

from pegcount import _checks as check
from pegcount import _native
from pegcount._progress import Resources
from pegcount._table import Table
from pegcount._warning import warn


class Board:
    """A board and its rules. It prints with its holes numbered."""

    def __init__(self, name_or_path: str | PathLike[str]) -> None:
        """Load the built-in board of this name, or else the board file at this path."""
        given = check.path("name_or_path", name_or_path)
        # A path is always a file, even one that is named as a built-in board is.
        self._set(_native.Board.load(os.path.join(os.curdir, given) if isinstance(name_or_path, PathLike) else given))

    @classmethod
    def from_drawing(cls, drawing: str, *, name: str = "board") -> Board:
        """Read the text of a board file. `name` fills the column `board` of its tables."""
        board = cls.__new__(cls)
        board._set(_native.Board.from_drawing(check.text("name", name), check.text("drawing", drawing)))
        return board

    @staticmethod
    def builtin_names() -> list[str]:
        """List the names of the built-in boards."""
        return _native.Board.builtin_names()

    @property
    def name(self) -> str:
        """The built-in name, or the stem of the board's file."""
        return self._native.name()

    @property
    def hole_count(self) -> int:
        """The number of holes."""
        return self._native.hole_count()

    def holes(self, *, labels: str = "one") -> Table:
        """List what a game needs to draw the board: each hole, its `x` and `y`, and its `images` by symmetry."""
        return Table(self._native.holes(check.text("labels", labels)), Resources(memory=None, threads=1, quiet=True))

    def _set(self, native: _native.Board) -> None:
        self._native = native
        if note := native.note():
            warn(f"{self.name}: {note}")

    def __getstate__(self) -> tuple[str, str]:
        return self.name, self._native.text()

    def __setstate__(self, state: tuple[str, str]) -> None:
        self._native = _native.Board.from_drawing(*state)

    def __repr__(self) -> str:
        return f"<Board {_native.printable(self.name)}, {self.hole_count} holes>"

    def __str__(self) -> str:
        return self._native.numbered()

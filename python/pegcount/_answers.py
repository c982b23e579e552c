"""What the questions return, other than a plain table."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from pegcount import _checks as check
from pegcount import _native
from pegcount._checks import Hole, Jump
from pegcount._keywords import Counted
from pegcount._table import Table


class Report(Mapping[str, Table]):
    """The tables of a report, by name. A notebook shows its ranking and its heat map.

    A pickled report keeps all that. To `write` its files, it counts again.
    """

    def __init__(self, counted: Counted[_native.Report]) -> None:
        self._counted = counted
        self._tables = {name: Table(table, counted.resources) for name, table in counted.result().tables()}

    def write(
        self, out: str | PathLike[str], *, files: str | Iterable[str] | None = None, decimal_comma: bool = False
    ) -> list[Path]:
        """Write the files of `pegcount report` into the folder `out`, and return their paths.

        A file that pegcount did not write, or that was changed since, is moved aside. Its own files on another
        board, goal or set of starts are removed. Each of those gives a warning, as does an older file that stays.

        Args:
            out: The folder, which is made if it is missing.
            files: Any of "csv", "xlsx", "html" and "svg". The default is all that the report can have.
            decimal_comma: Write CSV with semicolons and decimal commas.
        """
        choices = check.path("out", out), check.words("files", files), check.flag("decimal_comma", decimal_comma)
        return [Path(out, name) for name in self._counted.result().write(self._counted.resources, *choices)]

    def __getitem__(self, name: str) -> Table:
        if name not in self._tables:
            raise KeyError(f"this report has no table {name!r}, only {', '.join(self)}; `tables` chooses them")
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __repr__(self) -> str:
        return f"<Report with the tables {', '.join(self)}>"

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_html": self._html}

    def _repr_html_(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        ranking = self._counted.result().ranking(self._counted.resources)
        if ranking is None:
            return self["wins"]._repr_html_()
        table, heat_map = ranking
        # As an image, the heat map's styles cannot change the notebook's.
        source = f"data:image/svg+xml;base64,{base64.b64encode(heat_map.encode()).decode()}"
        image = f'<img src="{source}" width="640" alt="The board, shaded by how hard each start is">'
        return f"{Table(table, self._counted.resources)._repr_html_()}<p>{image}</p>"


class Puzzles(Table):
    """A table of puzzles, easiest first. A pickled one picks the same puzzles again to make its worksheet."""

    def __init__(self, counted: Counted[_native.Puzzles]) -> None:
        super().__init__(counted.result().table(), counted.resources)
        self._counted = counted

    def worksheet(self) -> str:
        """Make an HTML page to print: the rules, up to 500 puzzles, and the answers on a sheet of their own."""
        return self._counted.result().worksheet()

    def write_worksheet(self, out: str | PathLike[str]) -> None:
        """Write that page to a file, in UTF-8. Any other kind of file of that name is moved aside, with a warning."""
        self._counted.result().write_worksheet(check.path("out", out))


@dataclass(frozen=True)
class Outlook:
    """The games from one position.

    Attributes:
        position: The rows of the board joined by "/", with "x" for a peg and "." for an empty hole.
        games: The sequences of jumps from here until the game ends.
        wins: The games that meet the goal.
        win_share: Wins divided by games.
        random_win_probability: The chance of a win when every legal jump is equally likely at each turn.
        finishes: The holes where a last peg can stand, whether or not that wins.
        fewest_pegs_left: The pegs that the best game leaves.
        most_pegs_left: The pegs that the worst game leaves.
        jumps: The outlook after each legal jump, best first. In those outlooks it is None: they were not counted.
    """

    position: str
    games: int
    wins: int
    win_share: float
    random_win_probability: float
    finishes: list[Hole]
    fewest_pegs_left: int
    most_pegs_left: int
    jumps: dict[Jump, Outlook] | None = field(repr=False)


@dataclass(frozen=True)
class Solution:
    """The game that a search found. It is false if there is none. A notebook shows its picture.

    Attributes:
        position: Where the game begins.
        jumps: The hole that each jump leaves and the hole that it reaches, or None if there is no solution.
        chains: The game as moves, such as "4>1 6>4>1>6", or None.
        svg: A picture of each position of the game, or None.
        reason: Why there is no solution, or None if there is one.
    """

    position: str
    jumps: list[Jump] | None
    chains: str | None
    svg: str | None = field(repr=False)
    reason: str | None

    def __bool__(self) -> bool:
        return self.jumps is not None

    def _repr_svg_(self) -> str | None:
        return self.svg

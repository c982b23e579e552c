"""Counts every game of peg solitaire, exactly.

>>> import pegcount
>>> pegcount.report("triangle5")["solution_counts"].rows()[0]["wins"]
29760

Bad input raises `TypeError` or `ValueError`, a job past the memory budget `MemoryError`, a search past its time limit
`TimeoutError`, and a file that cannot be read or written `OSError`.
"""

from pegcount import _native
from pegcount._answers import Outlook, Puzzles, Report, Solution
from pegcount._board import Board
from pegcount._keywords import Options
from pegcount._questions import count, hardest, puzzles, report, solve, winnable
from pegcount._table import Table

__version__: str = _native.VERSION

__all__ = [
    "Board",
    "Options",
    "Outlook",
    "Puzzles",
    "Report",
    "Solution",
    "Table",
    "count",
    "hardest",
    "puzzles",
    "report",
    "solve",
    "winnable",
]

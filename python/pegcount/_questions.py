"""A function for each command that counts or searches."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, overload

from pegcount import _checks as check
from pegcount import _native
from pegcount._answers import Outlook, Puzzles, Report, Solution
from pegcount._checks import Hole, Holes, Jump, Moves, NumberRange, Position, Positions, only_one
from pegcount._keywords import BoardLike, Counted, Options, PositionAndGoal, Question
from pegcount._table import Table

if sys.version_info >= (3, 11):
    from typing import Unpack
else:
    from typing_extensions import Unpack


def report(
    board: BoardLike = "triangle5",
    *,
    start: Holes | None = None,
    finish: Hole | None = None,
    leave: int | None = None,
    to: Position | None = None,
    tables: str | Iterable[str] | None = None,
    totals: bool = False,
    wins: bool = False,
    dead_ends: int | Literal["all"] | None = None,
    engine: Literal["auto", "dfs", "sweep", "meet"] = "auto",
    seed: int | None = None,
    work: str | PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Report:
    """Count every game from every start. Nothing is written until `Report.write`.

    Args:
        board: A built-in name, the path of a board file, or a `Board`.
        start: Count only this start, or these.
        finish: Win with one peg in this hole; "start" is the hole that was empty at first.
        leave: Win with at most this many pegs.
        to: Win by reaching this position: a drawing such as "x/../.x./..../x...x", or a bit mask.
            Without `finish`, `leave` or `to`, one peg in any hole wins.
        tables: "core", "all" or the names of tables. The default is that of `pegcount report`.
        totals: Count only games, wins and chances, into the one table "totals". It is much quicker.
        wins: Count only the wins from each start to each finish, into the one table "wins".
        dead_ends: How many to list for each start and number of pegs. The default is 100; one more row sums the rest.
        engine: The way to count. Every engine gives the same counts. "meet" counts only `wins`, and "dfs" all else.
        seed: With `wins`: prune from another random sample, to check a count. The wins must be the same.
        work: A folder in which to save each finished task, so that a stopped count can go on.
        **options: See `Options`.
    """
    seed = None if seed is None else check.whole("seed", seed)
    if _chosen_flag(totals=totals, wins=wins) != "wins" and seed is not None:
        raise ValueError("`seed` changes only a count of wins; add `wins=True`; or leave it out")
    limit = 2**64 - 1 if dead_ends == "all" else dead_ends
    counted = Counted(
        _native.report,
        Question(board, options, starts=start, finish=finish, leave=leave, to=to),
        totals=bool(totals),
        wins=bool(wins),
        tables=check.words("tables", tables),
        dead_ends=None if limit is None else check.whole("dead_ends", limit, wanted='a whole number, or "all"'),
        engine=check.text("engine", engine),
        seed=seed or 0,
        work=_folder(work),
    )
    return Report(counted)


def hardest(
    board: BoardLike = "triangle5",
    *,
    finish: Hole | None = None,
    leave: int | None = None,
    to: Position | None = None,
    by: Literal["chance", "share", "wins"] | None = None,
    perfect_from: int | None = None,
    player: Literal["random", "no-corners", "most-jumps"] | None = None,
    work: str | PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Table:
    """Rank the symmetry classes of the starts, hardest first. The board, the goal and `work` are as in `report`.

    Args:
        by: Rank by the chance that random play wins (the default), the win share or the wins.
        perfect_from: Rank for a player who jumps at random until this many pegs are left, then plays perfectly.
        player: Rank for a player who avoids landing in corners, or who keeps the most jumps open.
    """
    only_one(by=by, perfect_from=perfect_from, player=player)
    question = Question(board, options, finish=finish, leave=leave, to=to)
    ranking = _native.hardest(
        question.native(),
        None if by is None else check.text("by", by),
        None if perfect_from is None else check.whole("perfect_from", perfect_from, least=1),
        None if player is None else check.text("player", player),
        _folder(work),
    )
    return Table(ranking, question.resources)


@overload
def count(board: BoardLike = ..., *, each: Positions, **keywords: Unpack[PositionAndGoal]) -> Table: ...
@overload
def count(board: BoardLike = ..., *, depth: int, **keywords: Unpack[PositionAndGoal]) -> Table: ...
@overload
def count(board: BoardLike = ..., **keywords: Unpack[PositionAndGoal]) -> Outlook: ...
def count(
    board: BoardLike = "triangle5",
    *,
    start: Hole | None = None,
    position: Position | None = None,
    pegs: Holes | None = None,
    empty: Holes | None = None,
    moves: Moves | None = None,
    finish: Hole | None = None,
    leave: int | None = None,
    to: Position | None = None,
    each: Positions | None = None,
    depth: int | None = None,
    **options: Unpack[Options],
) -> Outlook | Table:
    """Count the games from a position, and after each of its jumps. The board and the goal are as in `report`.

    Args:
        start: The one empty hole of a full board.
        position: A drawing such as "./xx/xxx/xxxx/xxxxx", or a bit mask with bit 0 for hole 1.
        pegs: The holes that have pegs.
        empty: The holes that are empty. Without any of these four, the position is the one that the board's
            drawing shows, or else the start at the first hole.
        moves: Jumps to play first: "4>1 6>4", or pairs of holes.
        each: Give a `Table` with a row for each of these positions: a list of them, or the path of a file.
        depth: Give a `Table` of the positions and sequences after each of the first jumps, up to this many.
            It takes no goal. If memory runs out, the `MemoryError` has the rows so far as its `table`.
    """
    where = {"start": start, "position": position, "pegs": pegs, "empty": empty, "moves": moves}
    question = Question(board, options, starts=None, **where, finish=finish, leave=leave, to=to)
    if each is not None:
        only_one(each=each, depth=depth, **where)
        return Table(_native.count_each(question.native(), check.positions("each", each)), question.resources)
    if depth is not None:
        only_one(depth=depth, finish=finish, leave=leave, to=to)
        rows, refusal = _native.count_depths(question.native(), check.whole("depth", depth))
        if refusal is None:
            return Table(rows, question.resources)
        vars(refusal)["table"] = Table(rows, question.resources)
        raise refusal

    def outlook(figures: dict[str, Any], jumps: dict[Jump, Outlook] | None = None) -> Outlook:
        finishes = [question.hole(label) for label in figures.pop("finishes")]
        return Outlook(**figures, finishes=finishes, jumps=jumps)

    own, after_jumps = _native.count(question.native())
    return outlook(own, {question.jump(jump): outlook(figures) for jump, figures in after_jumps})


@overload
def solve(
    board: BoardLike = ...,
    *,
    each: Positions,
    shortest: bool = ...,
    timeout: float = ...,
    **keywords: Unpack[PositionAndGoal],
) -> Table: ...
@overload
def solve(
    board: BoardLike = ...,
    *,
    shortest: bool = ...,
    longest_sweep: bool = ...,
    worst: bool = ...,
    timeout: float = ...,
    **keywords: Unpack[PositionAndGoal],
) -> Solution: ...
def solve(
    board: BoardLike = "triangle5",
    *,
    start: Hole | None = None,
    position: Position | None = None,
    pegs: Holes | None = None,
    empty: Holes | None = None,
    moves: Moves | None = None,
    finish: Hole | None = None,
    leave: int | None = None,
    to: Position | None = None,
    each: Positions | None = None,
    shortest: bool = False,
    longest_sweep: bool = False,
    worst: bool = False,
    timeout: float = 60,
    **options: Unpack[Options],
) -> Solution | Table:
    """Find one solution. The board and the goal are as in `report`, and the position is as in `count`.

    Args:
        each: Give a `Table` with a row for each of these positions, as in `count`. The `timeout` holds for each,
            and `solvable` is None where it ran out.
        shortest: Find one of the fewest moves. A move is one or more jumps in a row by the same peg.
        longest_sweep: Find one with the most jumps in one move.
        worst: Find a game that strands the most pegs. It takes no goal.
        timeout: The seconds after which to raise `TimeoutError`; `math.inf` for no limit.
    """
    kind = _chosen_flag(shortest=shortest, longest_sweep=longest_sweep, worst=worst)
    only_one(worst=worst or None, finish=finish, leave=leave, to=to)
    where = {"start": start, "position": position, "pegs": pegs, "empty": empty, "moves": moves}
    question = Question(board, options, starts=None, **where, finish=finish, leave=leave, to=to)
    seconds = check.seconds("timeout", timeout)
    if each is not None:
        only_one(each=each, **where)
        only_one(each=each, longest_sweep=longest_sweep or None, worst=worst or None)
        rows = _native.solve_each(question.native(), check.positions("each", each), bool(shortest), seconds)
        return Table(rows, question.resources)
    found = _native.solve(question.native(), kind, seconds)
    jumps = found.pop("jumps")
    return Solution(**found, jumps=None if jumps is None else [question.jump(jump) for jump in jumps])


def winnable(
    board: BoardLike = "triangle5",
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    leave: int | None = None,
    to: Position | None = None,
    peg_count: NumberRange | None = None,
    symmetric: bool = False,
    **options: Unpack[Options],
) -> Table:
    """List the positions that can be won, with their hints. The board and the goal are as in `report`.

    There is one row for each set of rotations and reflections of a position.

    Args:
        start: List only the positions that this start reaches.
        peg_count: List only those with this many pegs, or with (fewest, most). Both ends count; None is open.
        symmetric: List only those that a rotation or a reflection keeps.
    """
    question = Question(board, options, start=start, finish=finish, leave=leave, to=to)
    listed = _native.winnable(
        question.native(), check.number_range("peg_count", peg_count), check.flag("symmetric", symmetric)
    )
    return Table(listed, question.resources)


def puzzles(
    board: BoardLike = "triangle5",
    *,
    start: Hole | None = None,
    finish: Hole | None = None,
    leave: int | None = None,
    to: Position | None = None,
    peg_count: NumberRange | None = None,
    symmetric: bool = False,
    count: int = 12,
    unique: bool = False,
    one_first_jump: bool = False,
    grade: NumberRange | None = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Puzzles:
    """Pick positions that can be won and can be lost, easiest first. The board and the goal are as in `report`.

    Args:
        start: As in `winnable`.
        peg_count: As in `winnable`. The default is 5 to 10 pegs.
        symmetric: As in `winnable`.
        count: How many. If there are fewer, it gives all of them, with a warning.
        unique: Pick only those whose wins all play the same jumps, in whatever order.
        one_first_jump: Pick only those where several jumps are legal and just one keeps the win.
        grade: Pick only this grade, or (lowest, highest), as with `peg_count`.
        seed: Makes another choice. The same seed gives the same puzzles on any machine.
    """
    counted = Counted(
        _native.puzzles,
        Question(board, options, start=start, finish=finish, leave=leave, to=to),
        peg_count=check.number_range("peg_count", peg_count),
        grade=check.number_range("grade", grade),
        symmetric=check.flag("symmetric", symmetric),
        unique=check.flag("unique", unique),
        one_first_jump=check.flag("one_first_jump", one_first_jump),
        count=check.whole("count", count, least=1),
        seed=check.whole("seed", seed),
    )
    return Puzzles(counted)


def _chosen_flag(**flags: bool) -> str | None:
    """Name the flag that is true, and refuse more than one."""
    return only_one(**{keyword: check.flag(keyword, value) or None for keyword, value in flags.items()})


def _folder(work: str | PathLike[str] | None) -> str | None:
    # A pickled report may count again from another working directory.
    return None if work is None else os.path.abspath(check.path("work", work))

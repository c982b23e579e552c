"""Checks the type and the value of each keyword, and turns it into what the native module takes."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from numbers import Real
from os import PathLike
from typing import Any, TypeAlias

from pegcount import _native

Hole: TypeAlias = int | str
Holes: TypeAlias = Hole | Iterable[Hole]
Jump: TypeAlias = tuple[Hole, Hole]
Moves: TypeAlias = str | Iterable[Jump | str]
NumberRange: TypeAlias = int | str | tuple[int | None, int | None]
Position: TypeAlias = int | str
Positions: TypeAlias = Iterable[Position] | str | PathLike[str]


def wrong_type(keyword: str, wanted: str, value: object) -> TypeError:
    """Say what a keyword takes, and what it got."""
    return TypeError(f"`{keyword}` takes {wanted}, not {_native.printable(repr(value)[:80])}")


def only_one(**values: object) -> str | None:
    """Name the keyword that is not None, and refuse more than one."""
    given = [keyword for keyword, value in values.items() if value is not None]
    if len(given) > 1:
        raise ValueError(f"`{given[0]}` and `{given[1]}` cannot be used together; leave one out")
    return given[0] if given else None


def flag(keyword: str, value: bool) -> bool:
    """Check a truth value, so that "no" is never taken for true."""
    if isinstance(value, Iterable) or value not in (False, True):
        raise wrong_type(keyword, "True or False", value)
    return bool(value)


def text(keyword: str, value: str) -> str:
    """Check a string."""
    if not isinstance(value, str):
        raise wrong_type(keyword, "a string", value)
    return value


def path(keyword: str, value: str | PathLike[str]) -> str:
    """Check the path of a file or a folder."""
    if not isinstance(value, str | PathLike):
        raise wrong_type(keyword, "a string or a path", value)
    return os.fsdecode(value)


def whole(keyword: str, value: int, least: int = 0, *, wanted: str = "a whole number") -> int:
    """Check a whole number, so that it neither wraps nor is read as other text."""
    if isinstance(value, bool | Iterable) or not hasattr(value, "__index__"):
        raise wrong_type(keyword, wanted, value)
    if not least <= operator.index(value) < 2**64:
        raise ValueError(f"`{keyword}` takes a whole number from {least} up to 2**64 - 1, not {value}")
    return operator.index(value)


def seconds(keyword: str, value: float) -> float:
    """Check a time limit."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type(keyword, "a number of seconds", value)
    if not value > 0:
        raise ValueError(f"`{keyword}` takes a number of seconds above 0, not {value!r}")
    return float(value)


def size(keyword: str, value: float | str) -> int:
    """Read an amount of memory, in bytes."""
    wanted = 'a number of bytes, or a size such as "500MB" or "12GB"'
    if isinstance(value, bool) or not isinstance(value, str | Real):
        raise wrong_type(keyword, wanted, value)
    count = _native.bytes_of(value if isinstance(value, str) else f"{float(value):f} B")
    if count is None:
        raise ValueError(f"`{keyword}` takes {wanted}, not {value!r}")
    return count


def words(keyword: str, value: str | Iterable[str] | None) -> list[str]:
    """List names that were given as a list, or in a string with commas between. None gives no names."""
    if value is None:
        return []
    if not isinstance(value, Iterable):
        raise wrong_type(keyword, "a name or a list of names", value)
    listed = value.split(",") if isinstance(value, str) else [text(keyword, word) for word in value]
    if not listed:
        raise ValueError(f"`{keyword}` is empty; name at least one, or leave it out")
    return listed


def number_range(keyword: str, value: NumberRange | None) -> str | None:
    """Write a number, or the lowest and the highest, as the command's options have them."""
    wanted = "a number, or the lowest and the highest such as (5, 8)"
    if value is None or isinstance(value, str):
        return value
    if not isinstance(value, tuple | list):
        return str(whole(keyword, value, wanted=wanted))
    if len(value) != 2:
        raise ValueError(f"`{keyword}` takes {wanted}, not {value!r}")
    return "..".join("" if end is None else str(whole(keyword, end)) for end in value)


def hole(keyword: str, value: Hole) -> str:
    """Write a hole as its label."""
    return value if isinstance(value, str) else str(whole(keyword, value, wanted="a hole's number or its label"))


def holes(keyword: str, value: Holes) -> list[str]:
    """Write one hole or several as labels."""
    listed: Iterable[Any] = value if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
    return [hole(keyword, item) for item in listed]


def position(keyword: str, value: Position) -> str:
    """Write a position as a drawing or a bit mask."""
    if isinstance(value, str):
        return value
    return hex(whole(keyword, value, wanted="a drawing in a string, or a bit mask"))


def positions(keyword: str, value: Positions) -> list[str] | str:
    """Write many positions as a list, or else give the path of their file."""
    if isinstance(value, str | PathLike):
        return path(keyword, value)
    if isinstance(value, bytes) or not isinstance(value, Iterable):
        raise wrong_type(keyword, "a list of positions, or the path of a file", value)
    return [position(keyword, item) for item in value]


def moves(keyword: str, value: Moves) -> str:
    """Write jumps as "4>1 6>4"."""
    if isinstance(value, bytes) or not isinstance(value, Iterable):
        raise wrong_type(keyword, 'a string such as "4>1 6>4", or pairs of holes', value)
    return value if isinstance(value, str) else " ".join(">".join(holes(keyword, move)) for move in value)

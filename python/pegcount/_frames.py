"""Turns the decimals of an Arrow table into columns on which pandas and polars compute rightly."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame as PandasFrame
    from polars import DataFrame as PolarsFrame
    from pyarrow import Table as ArrowTable
else:
    # `typing.get_type_hints` needs these names, and the libraries may be missing.
    ArrowTable = PandasFrame = PolarsFrame = Any

__all__ = ["ArrowTable", "PandasFrame", "PolarsFrame", "optional", "to_pandas", "to_polars"]

# A column is small if its sum is below this. Then even the sum of `100 * wins * games` fits in 64 bits, which matters
# since polars and numpy check no product.
SMALL_SUM = 2**28
# `100 * wins`, and its sum, fit in an `Int128`.
LARGEST_SUM_IN_POLARS = 2**120


def optional(name: str) -> ModuleType:
    """Import a library that the package does not require."""
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"this needs {name}; install it, or use `rows()`", name=name) from error


def to_pandas(table: ArrowTable) -> PandasFrame:
    """Make a frame whose counts are checked 64-bit integers where a column is small, and else Python's own."""
    pd, pa = optional("pandas"), optional("pyarrow")
    from pegcount._pandas import SmallCounts

    # Left to itself, pandas turns a column of whole numbers into floats if a cell is empty.
    types = {pa.decimal128(38, 0): pd.ArrowDtype(pa.decimal128(38, 0)), pa.int64(): pd.Int64Dtype()}
    frame = table.to_pandas(types_mapper=types.get)
    for name, total in _count_sums(table).items():
        if total < SMALL_SUM:
            frame[name] = SmallCounts(table[name].cast(pa.int64()))
        elif total < 2**63:
            # The same result as below, and much quicker.
            frame[name] = table[name].cast(pa.int64()).to_pandas(integer_object_nulls=True).astype(object)
        else:
            digits = table[name].cast(pa.string()).to_pylist()
            frame[name] = pd.Series([None if text is None else int(text) for text in digits], dtype=object)
    return frame


def to_polars(table: ArrowTable) -> PolarsFrame:
    """Make a frame whose counts are `Int64` where a column is small, and else `Int128`."""
    pl = optional("polars")
    sums = _count_sums(table)
    for name in (name for name, total in sums.items() if total >= LARGEST_SUM_IN_POLARS):
        raise OverflowError(f"the column {name} is too large for polars; use `to_pandas()`; or use `exact=False`")
    return pl.from_arrow(table).cast(
        {name: pl.Int64 if total < SMALL_SUM else pl.Int128 for name, total in sums.items()}
    )


def _count_sums(table: ArrowTable) -> dict[str, int]:
    pa, compute = optional("pyarrow"), optional("pyarrow.compute")
    counts = [field.name for field in table.schema if pa.types.is_decimal(field.type)]
    # In 256 bits no sum wraps.
    return {name: int(compute.sum(table[name].cast(pa.decimal256(76, 0)), min_count=0).as_py()) for name in counts}

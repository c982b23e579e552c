"""Tables with exact counts, for plain Python, Arrow, pandas, polars and DuckDB."""

from __future__ import annotations

import html
from collections.abc import Iterable
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pegcount import _native

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

ROWS_SHOWN = 20


class Table:
    """The rows of one table, with the columns and the values of its CSV file."""

    def __init__(self, native: _native.Table, runner: _native.Runner) -> None:
        self._native = native
        self._runner = runner

    @property
    def columns(self) -> list[str]:
        """The names of the columns, in order."""
        return list(self.meanings)

    @property
    def meanings(self) -> dict[str, str]:
        """What each column holds, in a sentence or two."""
        return {name: meaning for name, _, meaning in self._native.columns()}

    def rows(self) -> list[dict[str, Any]]:
        """Make a dictionary of each row. Counts are Python's own integers, and an empty cell is None."""
        return self._native.rows(None)

    def to_arrow(self, *, exact: bool = True) -> pyarrow.Table:
        """Make an Arrow table. Counts are `decimal128(38, 0)`, or floats with `exact=False`."""
        pa = _optional("pyarrow")
        types = {
            "Text": pa.string(),
            "Number": pa.int64(),
            "Count": pa.decimal128(38, 0) if exact else pa.float64(),
            "Share": pa.float64(),
            "Flag": pa.bool_(),
        }
        schema = pa.schema([(name, types[kind]) for name, kind, _ in self._native.columns()])
        batches = []
        for batch in self._native.batches(self._runner, exact):
            arrays = [
                pa.Array.from_buffers(field.type, length, [pa.py_buffer(buffer) for buffer in buffers])
                for field, (length, buffers) in zip(schema, batch, strict=True)
            ]
            batches.append(pa.record_batch(arrays, schema=schema))
        return pa.Table.from_batches(batches, schema)

    def to_pandas(self, *, exact: bool = True) -> pandas.DataFrame:
        """Make a pandas frame. Counts are Arrow decimals, or floats with `exact=False`."""
        pd, pa = _optional("pandas"), _optional("pyarrow")
        # Left to itself, pandas turns decimals into objects whose sums keep only 28 digits, and a column of whole
        # numbers into floats if a cell is empty.
        types = {pa.decimal128(38, 0): pd.ArrowDtype(pa.decimal128(38, 0)), pa.int64(): pd.Int64Dtype()}
        return self.to_arrow(exact=exact).to_pandas(types_mapper=types.get)

    def to_polars(self, *, exact: bool = True) -> polars.DataFrame:
        """Make a polars frame. Counts are `Decimal(38, 0)`, or floats with `exact=False`."""
        return _optional("polars").from_arrow(self.to_arrow(exact=exact))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Hand the exact table to any reader of Arrow streams, such as DuckDB."""
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def __len__(self) -> int:
        return self._row_count

    @cached_property
    def _row_count(self) -> int:
        return self._native.row_count(self._runner)

    def _first_lines(self) -> tuple[list[list[str]], str]:
        """The header and the first rows as text, and a note if there are more."""
        rows = self._native.rows(ROWS_SHOWN + 1)
        cells = [["" if value is None else str(value) for value in row.values()] for row in rows[:ROWS_SHOWN]]
        return [self.columns, *cells], f"The first {ROWS_SHOWN} of {len(self):,} rows." * (len(rows) > ROWS_SHOWN)

    def __repr__(self) -> str:
        lines, note = self._first_lines()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join([*("  ".join(map(str.rjust, line, widths)) for line in lines), note]).rstrip()

    def _repr_html_(self) -> str:
        (header, *rows), note = self._first_lines()
        body = "".join(_html_row("td", row) for row in rows)
        return f"<table><thead>{_html_row('th', header)}</thead><tbody>{body}</tbody></table>{note}"


def _html_row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _optional(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"this needs {name}; install it, or use `rows()`", name=name) from error

"""Tables with exact counts, for plain Python, Arrow, pandas, polars and DuckDB."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from pegcount import _checks as check
from pegcount import _frames, _native
from pegcount._frames import ArrowTable, PandasFrame, PolarsFrame
from pegcount._progress import Resources

ROWS_SHOWN = 20
# A stream makes this many batches at once, in parallel.
BATCHES_AT_ONCE = 16


class Table:
    """The rows of one table, with the columns and the values of its CSV file."""

    def __init__(self, native: _native.Table, resources: Resources) -> None:
        self._native = native
        self._resources = resources

    @property
    def columns(self) -> list[str]:
        """The names of the columns, in order."""
        return list(self.meanings)

    @property
    def meanings(self) -> dict[str, str]:
        """What each column holds, in a sentence or two."""
        return {name: meaning for name, _, meaning in self._native.columns}

    def rows(self) -> list[dict[str, Any]]:
        """Make a dictionary of each row. Counts are Python's own integers, and an empty cell is None."""
        return list(self.iter_rows())

    def iter_rows(self) -> Iterator[dict[str, Any]]:
        """Give the same rows one by one, without holding them all."""
        return self._rows_of_batches(None)

    def to_arrow(self, *, exact: bool = True) -> ArrowTable:
        """Make an Arrow table. Counts are `decimal128(38, 0)`, or floats with `exact=False`."""
        pa, exact = _frames.optional("pyarrow"), check.flag("exact", exact)
        return pa.Table.from_batches(self._batches(0, self._native.batch_count, exact=exact), self._schema(exact=exact))

    def to_pandas(self, *, exact: bool = True) -> PandasFrame:
        """Make a pandas frame. Counts are integers that never wrap, or floats with `exact=False`."""
        return _frames.to_pandas(self.to_arrow(exact=exact))

    def to_polars(self, *, exact: bool = True) -> PolarsFrame:
        """Make a polars frame. Counts are `Int64` if small and else `Int128`, or floats with `exact=False`."""
        return _frames.to_polars(self.to_arrow(exact=exact))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Stream the exact table to any reader of Arrow, such as DuckDB."""
        pa, firsts = _frames.optional("pyarrow"), range(0, self._native.batch_count, BATCHES_AT_ONCE)
        batches = (batch for first in firsts for batch in self._batches(first, first + BATCHES_AT_ONCE, exact=True))
        return pa.RecordBatchReader.from_batches(self._schema(exact=True), batches).__arrow_c_stream__(requested_schema)

    def __len__(self) -> int:
        return self._row_count

    def __getstate__(self) -> dict[str, Any]:
        batches = self._native.batches(self._resources, 0, self._native.batch_count, True)
        return {**vars(self), "_native": (self._native.columns, batches)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Table(*state["_native"]))

    @cached_property
    def _row_count(self) -> int:
        return self._native.row_count(self._resources)

    def _rows_of_batches(self, limit_for_each: int | None) -> Iterator[dict[str, Any]]:
        for batch in range(self._native.batch_count):
            yield from self._native.rows(batch, limit_for_each)

    def _schema(self, *, exact: bool) -> Any:  # noqa: ANN401
        pa = _frames.optional("pyarrow")
        types = {
            "Text": pa.string(),
            "Number": pa.int64(),
            "Count": pa.decimal128(38, 0) if exact else pa.float64(),
            "Share": pa.float64(),
            "Flag": pa.bool_(),
        }
        return pa.schema([(name, types[kind]) for name, kind, _ in self._native.columns])

    def _batches(self, first: int, end: int, *, exact: bool) -> Iterator[object]:
        pa, schema = _frames.optional("pyarrow"), self._schema(exact=exact)
        for batch in self._native.batches(self._resources, first, end, exact):
            arrays = [
                pa.Array.from_buffers(field.type, length, [pa.py_buffer(buffer) for buffer in buffers])
                for field, (length, buffers) in zip(schema, batch, strict=True)
            ]
            yield pa.record_batch(arrays, schema=schema)

    def _first_lines(self) -> tuple[list[list[str]], str]:
        """The header and the first rows as text, and a note if there are more."""
        rows = list(islice(self._rows_of_batches(ROWS_SHOWN + 1), ROWS_SHOWN + 1))
        cells = [["" if it is None else _native.printable(str(it)) for it in row.values()] for row in rows[:ROWS_SHOWN]]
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

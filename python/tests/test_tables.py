"""Every table equals the command's CSV, and its counts stay exact in every library."""

import csv
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pegcount

LEVELS = ["x/../.../xx.x/..x..", 0x4001, 0x7FFE]


def command(arguments):
    run = [sys.executable, "-m", "pegcount", *arguments.split()]
    return subprocess.run(run, capture_output=True, text=True, check=True).stdout


def parsed(column, text, like):
    """A field of a CSV file, in the type of the table's value."""
    if not text:
        # A position that has won has an empty list of hints, and a lost one of finishes.
        # Any other empty field is a missing value.
        return "" if column in ("hints", "finishes") else None
    return {"true": True, "false": False}[text] if isinstance(like, bool) else type(like)(text)


def assert_equals_csv(table, text):
    header, *lines = csv.reader(text.splitlines())
    rows = table.rows()
    assert table.columns == header
    assert len(table) == len(lines) > 0
    for row, line in zip(rows, lines, strict=True):
        assert list(row.values()) == [parsed(*field) for field in zip(header, line, row.values(), strict=True)]
    arrow = table.to_arrow()
    arrow.validate(full=True)
    assert arrow.to_pylist() == rows


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({"tables": "all", "dead_ends": 2}, "--tables all --dead-ends 2"),
        ({"start": [1, 5], "finish": "start"}, "--start 1 --start 5 --finish start"),
        ({"tables": ["survival", "dead_ends"], "leave": 3}, "--tables survival,dead_ends --leave 3"),
        ({"totals": True, "to": "x/../.x./..../x...x"}, "--totals --to x/../.x./..../x...x"),
        ({"wins": True}, "--wins"),
    ],
)
def test_a_report_has_the_tables_and_the_files_of_the_command(keywords, options):
    command(f"report --out theirs {options}")
    report = pegcount.report(**keywords)
    assert set(report) == {path.stem for path in Path("theirs").glob("*.csv")}
    for name, table in report.items():
        assert_equals_csv(table, Path(f"theirs/{name}.csv").read_text())
    ours = {path.name: path.read_bytes() for path in report.write("ours")}
    assert ours == {path.name: path.read_bytes() for path in Path("theirs").glob("[!.]*")}


@pytest.mark.parametrize(
    ("question", "keywords", "options"),
    [
        ("hardest", {"finish": "start", "by": "wins"}, "--finish start --by wins"),
        ("hardest", {"perfect_from": 6}, "--perfect-from 6"),
        ("hardest", {"player": "most-jumps", "leave": 2}, "--player most-jumps --leave 2"),
        ("count", {"depth": 4, "start": 5, "moves": "12>5"}, "--depth 4 --start 5 --moves 12>5"),
        ("count", {"each": "levels.txt", "leave": 2}, "--each levels.txt --leave 2"),
        ("count", {"each": LEVELS, "labels": "letters"}, "--each levels.txt --labels letters"),
        ("solve", {"each": Path("levels.txt")}, "--each levels.txt"),
        ("solve", {"each": iter(LEVELS), "shortest": True}, "--each levels.txt --shortest"),
        ("winnable", {}, ""),
        ("winnable", {"start": 1, "finish": 1, "peg_count": (5, None)}, "--start 1 --finish 1 --peg-count 5.."),
        ("winnable", {"symmetric": True, "peg_count": 7}, "--symmetric --peg-count 7"),
        ("puzzles", {"count": 5, "unique": True, "seed": 3}, "--count 5 --unique --seed 3"),
        ("puzzles", {"start": 1, "one_first_jump": True, "grade": (2, 3)}, "--start 1 --one-first-jump --grade 2..3"),
    ],
)
def test_a_list_has_the_rows_of_the_command(question, keywords, options):
    Path("levels.txt").write_text("x/../.../xx.x/..x..\n0x4001\n0x7ffe\n")
    assert_equals_csv(getattr(pegcount, question)(**keywords), command(f"{question} --format csv {options}"))


def test_a_board_has_the_holes_of_the_command():
    holes = pegcount.Board("triangle4").holes(labels="letters")
    assert_equals_csv(holes, command("show --holes --board triangle4 --labels letters --format csv"))


def test_no_positions_give_no_rows():
    assert pegcount.count(each=[]).rows() == pegcount.solve(each=[]).rows() == []


def test_a_count_of_the_first_jumps_keeps_its_rows_when_memory_runs_out():
    with pytest.raises(MemoryError, match="`depth`") as raised:
        pegcount.count("english", start=17, depth=31, memory="1MB")
    rows = raised.value.table.rows()
    assert len(rows) > 3
    assert rows == pegcount.count("english", start=17, depth=len(rows) - 1).rows()


def test_a_table_of_several_batches_keeps_its_order():
    table = pegcount.report(tables="dead_ends")["dead_ends"]
    assert table.to_arrow()["games"].num_chunks > 1
    assert table.to_arrow().to_pylist() == table.rows() == list(table.iter_rows())


def test_a_stream_makes_its_batches_as_they_are_read(monkeypatch):
    monkeypatch.setattr("pegcount._table.BATCHES_AT_ONCE", 2)
    table = pegcount.report(tables="dead_ends")["dead_ends"]
    assert pa.table(table) == table.to_arrow()
    assert duckdb.from_arrow(table).count("*").fetchall() == [(len(table),)]
    stream = pa.RecordBatchReader.from_stream(table)
    stream.read_next_batch()
    monkeypatch.delattr(table, "_native")
    stream.read_next_batch()
    with pytest.raises(pa.ArrowException, match="_native"):
        stream.read_next_batch()


def test_an_empty_table_has_the_usual_schema():
    empty, full = pegcount.winnable("triangle3", start=1), pegcount.winnable("triangle4")
    assert (len(empty), empty.rows()) == (0, [])
    assert empty.to_arrow().schema == full.to_arrow().schema
    assert empty.to_polars().schema == full.to_polars().schema
    assert list(empty.to_pandas().dtypes) == list(full.to_pandas().dtypes)
    assert full.to_arrow()["wins"].type == pa.decimal128(38, 0)
    assert pegcount.hardest("triangle3").to_pandas().dtypes.equals(pegcount.hardest().to_pandas().dtypes)


def test_inexact_counts_are_floats():
    table = pegcount.hardest()
    assert table.to_arrow(exact=False)["wins"].to_pylist() == [1550.0, 14880.0, 29760.0, 85258.0]
    assert table.to_pandas(exact=False).wins.dtype == "float64"
    assert table.to_polars(exact=False)["wins"].dtype == pl.Float64


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match="this needs pyarrow; install it"):
        pegcount.hardest().to_polars()


@pytest.mark.large
def test_the_wins_of_triangle7_add_up_exactly():
    table = pegcount.report("triangle7", totals=True)["totals"]
    pq.write_table(table.to_arrow(), "arrow.parquet")
    duckdb.from_arrow(table).write_parquet("duckdb.parquet")
    sums = [
        sum(row["wins"] for row in table.rows()),
        table.to_pandas().wins.sum(),
        table.to_pandas().groupby("board").wins.sum().item(),
        table.to_polars()["wins"].sum(),
        duckdb.from_arrow(table).sum("wins").fetchall()[0][0],
    ]
    for file in ["arrow.parquet", "duckdb.parquet"]:
        sums.append(pd.read_parquet(file, dtype_backend="pyarrow").wins.sum())
        sums.append(pl.read_parquet(file)["wins"].sum())
        sums.append(duckdb.read_parquet(file).sum("wins").fetchall()[0][0])
    assert {str(total) for total in sums} == {"15829671888346455300"}

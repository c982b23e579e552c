"""Every answer can be pickled, so a process pool can return it."""

import multiprocessing
import pickle
from pathlib import Path

import pytest

import pegcount
from pegcount import Board


def copied(value):
    return pickle.loads(pickle.dumps(value))


def files(paths):
    return {path.name: path.read_bytes() for path in paths}


def test_a_process_pool_returns_every_kind_of_answer():
    questions = [pegcount.hardest, pegcount.count, pegcount.solve, pegcount.winnable, pegcount.puzzles, pegcount.report]
    board = Board("triangle5")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for question in questions:
            returned, direct = pool.apply_async(question, [board]).get(timeout=60), question(board)
            assert (type(returned), repr(returned)) == (type(direct), repr(direct))


def test_a_table_keeps_every_cell():
    tables = pegcount.report("triangle4", tables="all", dead_ends=1)
    several_batches, empty = pegcount.report(tables="dead_ends")["dead_ends"], pegcount.winnable("triangle3", start=1)
    for table in [*tables.values(), several_batches, empty]:
        copy = copied(copied(table))
        assert (copy.meanings, len(copy), copy.rows()) == (table.meanings, len(table), table.rows())
        assert copy.to_arrow(exact=False) == table.to_arrow(exact=False)


def test_a_board_keeps_its_rules_and_its_position_without_its_file():
    Path("line.txt").write_text("lattice: square\nholes: x.\nremove-jump: 1 2 3\nx x . x x")
    pickled = pickle.dumps(Board("line.txt"))
    Path("line.txt").unlink()
    board = pickle.loads(pickled)
    outlook = pegcount.count(board)
    assert (board.name, outlook.position, list(outlook.jumps)) == ("line", "xx.xx", [(5, 3)])


def test_a_report_counts_again_only_to_write(monkeypatch):
    report = pegcount.report("triangle4", start=iter([2, 5]), finish=3, dead_ends=1)
    copy = copied(report)
    with monkeypatch.context() as patch:
        patch.delattr("pegcount._keywords.Question.native")
        assert copy._repr_html_() == report._repr_html_()
        assert copied(copy)["dead_ends"].rows() == report["dead_ends"].rows()
    assert files(copy.write("copy")) == files(report.write("original"))


def test_puzzles_keep_their_worksheet():
    puzzles = pegcount.puzzles(count=3, seed=5)
    assert copied(puzzles).worksheet() == puzzles.worksheet()


@pytest.mark.parametrize("convert", [pegcount.Table.to_pandas, pegcount.Table.to_polars])
def test_a_frame_can_be_pickled(convert):
    frame = convert(pegcount.hardest())
    assert copied(frame).equals(frame)

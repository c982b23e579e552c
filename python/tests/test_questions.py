"""The keywords, the answers that are not tables, and the errors."""

import base64
import inspect
import re
import typing
from pathlib import Path

import pytest

import pegcount
from pegcount import Board

LINE = "lattice: square\no o o o"


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"start": 1},
        {"start": "a", "labels": "letters"},
        {"start": 0, "labels": "zero"},
        {"position": "./xx/xxx/xxxx/xxxxx"},
        {"position": "a/bb/bbb/bbbb/bbbbb", "peg": "b"},
        {"position": 0x7FFE},
        {"pegs": range(2, 16)},
        {"empty": "1"},
    ],
)
def test_every_way_to_give_a_position_counts_the_same(keywords):
    outlook = pegcount.count(**keywords)
    assert (outlook.position, outlook.games, outlook.wins) == ("./xx/xxx/xxxx/xxxxx", 568_630, 29_760)


def test_an_outlook_has_each_jump():
    outlook = pegcount.count(start=1, finish="start")
    assert outlook.finishes == [1, 7, 10, 13]
    assert {jump: after.wins for jump, after in outlook.jumps.items()} == {(4, 1): 3408, (6, 1): 3408}
    assert pegcount.count(start=1, moves=[(4, 1)], finish="start").wins == 3408
    assert pegcount.count(start=1, moves="4>1").position == outlook.jumps[4, 1].position


def test_a_board_is_a_name_a_path_or_a_drawing():
    Path("line.txt").write_text(LINE)
    for board in ["line.txt", Path("line.txt"), Board("line.txt"), Board.from_drawing(LINE, name="line")]:
        rows = pegcount.report(board)["solution_counts"].rows()
        assert [(row["board"], row["wins"]) for row in rows] == [("line", 0), ("line", 1), ("line", 1), ("line", 0)]
    assert pegcount.count(Board.from_drawing("lattice: square\nholes: x.\nx x . x")).position == "xx.x"
    assert "english" in Board.builtin_names()


@pytest.mark.parametrize("labels", ["one", "zero", "letters", "rowcol0"])
def test_a_solution_can_be_played_back(labels):
    solution = pegcount.solve(labels=labels)
    assert solution
    assert pegcount.count(moves=solution.jumps, labels=labels).position.count("x") == 1
    assert solution._repr_svg_().startswith("<svg")


def test_each_kind_of_search():
    assert len(pegcount.solve(start=5, shortest=True).chains.split()) == 11
    assert max(move.count(">") for move in pegcount.solve(start=1, longest_sweep=True).chains.split()) == 4
    assert len(pegcount.solve(start=5, worst=True).jumps) == 4


def test_no_solution_has_no_jumps_and_a_reason():
    solution = pegcount.solve(start=5, finish="start")
    assert not solution
    assert (solution.jumps, solution._repr_svg_()) == (None, None)
    assert "hole" in solution.reason


def test_a_notebook_shows_the_ranking_and_the_heat_map():
    report = pegcount.report(Board.from_drawing("lattice: square\no o o o", name="<b>"))
    page = report._repr_html_()
    assert "<td>&lt;b&gt;</td><td>2</td><td>2 3</td>" in page
    assert "<b>" not in page
    assert base64.b64decode(re.search('base64,([^"]*)', page)[1]) == report.write("out", files="svg")[0].read_bytes()
    assert "The first 20 of 225 rows." in pegcount.report(wins=True)._repr_html_()


def test_a_path_is_never_a_built_in_board():
    Path("english").write_text(LINE)
    assert Board(Path("english")).hole_count < Board("english").hole_count


def test_what_the_command_says_in_a_note_is_a_warning():
    Path("report.html").write_text("mine")
    with pytest.warns(UserWarning, match="Kept the old .*report.html"):
        pegcount.report("triangle4").write(".")
    assert Path("report.kept-1.html").read_text() == "mine"
    with pytest.warns(UserWarning, match="not from this run: .*report.xlsx"):
        pegcount.report("triangle4").write(".", files="csv")
    with pytest.warns(UserWarning, match="replaced a report|Removed the rest .*report.xlsx") as caught:
        pegcount.report("triangle3").write(".", files="csv")
    assert len(caught) == 2
    with pytest.warns(UserWarning, match="only 2 puzzles") as caught:
        assert len(pegcount.puzzles(peg_count=12, unique=True)) == 2
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="comment"):
        Board.from_drawing("lattice: square\no o o\n# o o")


def test_a_gap_is_a_warning_only_where_no_start_is_given():
    board = Board.from_drawing("lattice: square\no o o\no   o\no o o")
    assert pegcount.count(board, start=1).position == ".xx/xx/xxx"
    with pytest.warns(UserWarning, match="gap"):
        pegcount.count(board)


def test_a_worksheet_replaces_only_a_worksheet():
    board = Board.from_drawing("lattice: square\no o o o\no o o o\no o o o", name="δ")
    path, puzzles = Path("lesson.html"), pegcount.puzzles(board)
    path.write_text("mine")
    with pytest.warns(UserWarning, match="Kept the old lesson.html"):
        pegcount.puzzles(count=2).write_worksheet(path)
    puzzles.write_worksheet("lesson.html")
    assert {file.read_bytes() for file in Path().glob("lesson*")} == {b"mine", puzzles.worksheet().encode("utf-8")}
    assert "δ" in puzzles.worksheet()


def test_only_the_worksheet_limits_the_number_of_puzzles():
    puzzles = pegcount.puzzles(count=501)
    assert len(puzzles) == 501
    with pytest.raises(ValueError, match=r"500.*`count`"):
        puzzles.worksheet()


@pytest.mark.large
def test_chances_of_few_digits_come_with_a_warning():
    with pytest.warns(UserWarning, match="Chances are known to 5 significant digits"):
        pegcount.hardest("triangle6", memory="1MB", threads=2)


@pytest.mark.parametrize(
    ("question", "keywords", "message"),
    [
        ("report", {"board": "nonesuch"}, "Board.builtin_names()"),
        ("report", {"start": 16}, '`start`: triangle5 has no hole "16"'),
        ("report", {"start": -1}, "`start` takes a whole number"),
        ("report", {"start": "(2, 1)"}, "with `labels` rowcol"),
        ("report", {"start": []}, "no start is chosen"),
        ("report", {"leave": 0}, "`leave`: no game can leave 0 pegs"),
        ("report", {"leave": 2**64}, "`leave` takes a whole number"),
        ("report", {"leave": 2, "finish": 1}, "`finish` and `leave` cannot be used together"),
        ("report", {"totals": True, "tables": "core"}, "leave out `totals` or `tables`"),
        ("report", {"tables": "totals"}, "use `report(totals=True)`"),
        ("report", {"tables": []}, "`tables` is empty"),
        ("report", {"tables": "survival", "dead_ends": 1}, "add that to `tables`"),
        ("report", {"wins": True, "leave": 2}, "`report(wins=True)` is for games that end with one peg"),
        ("report", {"engine": "fast"}, "use one of auto, dfs, sweep"),
        ("report", {"memory": -1}, "`memory` takes a number of bytes"),
        ("hardest", {"by": "wins", "perfect_from": 3}, "`by` and `perfect_from`"),
        ("report", {"seed": 1}, "add `wins=True`"),
        ("hardest", {"by": "wins", "player": "random"}, "`by` and `player`"),
        ("hardest", {"player": "clever"}, "no-corners"),
        ("count", {"depth": 3, "finish": 1}, "`depth` and `finish`"),
        ("count", {"each": [3], "moves": "4>1"}, "`each` and `moves`"),
        ("count", {"each": [3, "x/y"]}, "`each[1]`: "),
        ("solve", {"each": [0x7FFE, 3], "finish": "start"}, "`each[1]`: "),
        ("solve", {"each": [3], "worst": True}, "`each` and `worst`"),
        ("puzzles", {"grade": "hard"}, "`grade`: "),
        ("puzzles", {"finish": "start"}, "`start`"),
        ("count", {"start": 0}, "with `labels` zero"),
        ("count", {"start": 1, "pegs": [1]}, "`start` and `pegs`"),
        ("count", {"pegs": []}, "`pegs`: "),
        ("count", {"position": 1 << 15}, "`position`: "),
        ("count", {"moves": [(4, 1), (4, 1)]}, "`moves`: "),
        ("solve", {"worst": True, "leave": 2}, "`worst` and `leave`"),
        ("solve", {"timeout": float("nan")}, "`timeout` takes"),
        ("winnable", {"peg_count": (8, 5)}, "`peg_count` runs backward"),
        ("winnable", {"peg_count": (5, 6, 7)}, "such as (5, 8)"),
        ("winnable", {"finish": "start"}, "`start`"),
        ("puzzles", {"count": 0}, "`count` takes a whole number from 1"),
    ],
)
def test_bad_input_is_a_value_error_that_names_keywords(question, keywords, message):
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        getattr(pegcount, question)(**keywords)
    assert "--" not in str(caught.value)


QUESTIONS = [pegcount.report, pegcount.hardest, pegcount.count, pegcount.solve, pegcount.winnable, pegcount.puzzles]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("value", [object(), b"1", [None, 2j]])
def test_a_wrong_type_is_a_type_error_that_names_its_keyword(question, value):
    for keyword in inspect.signature(question).parameters.keys() - {"options"} | pegcount.Options.__optional_keys__:
        with pytest.raises(TypeError, match=f"^`{keyword}` takes "):
            question(**{keyword: value})


@pytest.mark.parametrize(
    ("call", "keywords"),
    [
        (pegcount.report, {"totals": "no"}),
        (pegcount.report, {"start": 1.5}),
        (pegcount.report, {"leave": True}),
        (pegcount.solve, {"timeout": "5"}),
        (pegcount.count, {"position": Path("a.txt")}),
        (pegcount.winnable, {"peg_count": range(5, 7)}),
        (lambda exact: pegcount.hardest().to_pandas(exact=exact), {"exact": "False"}),
        (lambda **keywords: pegcount.report("triangle4").write("out", **keywords), {"decimal_comma": "no"}),
        (lambda out: pegcount.report("triangle4").write(out), {"out": 3}),
        (Board.from_drawing, {"drawing": ["o o o"]}),
    ],
)
def test_a_value_that_only_looks_right_is_refused(call, keywords):
    with pytest.raises(TypeError, match=f"^`{next(iter(keywords))}` takes "):
        call(**keywords)


def test_every_annotation_can_be_evaluated():
    public = [getattr(pegcount, name) for name in pegcount.__all__]
    methods = [method for item in public for _, method in inspect.getmembers(item, inspect.isfunction)]
    for item in [*public, *methods]:
        typing.get_type_hints(item)
    assert typing.get_type_hints(pegcount.report)["totals"] is bool


def test_a_name_cannot_drive_the_terminal():
    with pytest.warns(UserWarning, match="comment") as warned:
        board = Board.from_drawing(f"{LINE}\n# o o", name="a\x1b[2J\x9b\n")
    with pytest.raises(ValueError, match="no hole") as raised:
        pegcount.count(board, start=9)
    table = pegcount.hardest(board)
    for text in [repr(board), repr(table).splitlines()[1], str(warned[0].message), str(raised.value)]:
        assert text.isprintable()
        assert "[2J" in text
    assert table.rows()[0]["board"] == board.name


def test_each_other_failure_has_its_own_exception():
    with pytest.raises(MemoryError, match="raise `memory`"):
        pegcount.report("triangle6", memory=1e3)
    with pytest.raises(TimeoutError, match="raise `timeout`"):
        pegcount.solve("english", start=17, shortest=True, timeout=0.01)
    with pytest.raises(OSError, match=r"cannot read missing\.txt"):
        pegcount.report("missing.txt")
    Path("file").touch()
    with pytest.raises(OSError, match="cannot write in file"):
        pegcount.report("triangle4").write("file")
    with pytest.raises(TypeError, match="no keyword `start`"):
        pegcount.hardest(start=1)
    with pytest.raises(KeyError, match="no table 'positions'"):
        pegcount.report("triangle4")["positions"]

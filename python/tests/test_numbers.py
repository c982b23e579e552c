"""An expression on a default frame is right or it raises. `.ci/python` runs these with the oldest libraries too."""

import itertools
import math
import operator
import shutil
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from polars import col

import pegcount
from pegcount import _frames

PASSES = Path(__file__).parents[2] / "reports/triangle8-totals/passes"


@pytest.fixture(scope="module", params=["triangle5", "triangle8", "few wins in many games"])
def totals(request, tmp_path_factory):
    if request.param == "triangle5":
        return pegcount.report("triangle5", totals=True)["totals"]
    if request.param == "triangle8":
        # Every pass is saved, so nothing is counted.
        work = shutil.copytree(PASSES, tmp_path_factory.mktemp("work") / "passes")
        with pytest.warns(UserWarning, match="significant digits"):
            return pegcount.report("triangle8", totals=True, memory="12GB", work=work)["totals"]
    return StandIn(symmetry_class=[1, 1, 3], start=[1, 2, 3], games=[10**24 + 1, 10**24, 10**21], wins=[7, 0, 9])


class StandIn:
    """A table with figures that no small board has."""

    def __init__(self, **columns):
        self.arrow = pa.table(
            {
                name: pa.array(values, pa.decimal128(38, 0) if name in ("games", "wins") else pa.int64())
                for name, values in columns.items()
            }
        )
        self.rows = lambda: [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        self.to_pandas = lambda: _frames.to_pandas(self.arrow)
        self.to_polars = lambda: _frames.to_polars(self.arrow)


def columns(table, *names):
    return [[row[name] for row in table.rows()] for name in names]


def assert_exact(found, expected):
    found = list(found)
    assert found == list(expected)
    assert not any(isinstance(value, float) for value in found)


def assert_close(found, expected):
    found = list(found)
    assert found == pytest.approx(list(expected), rel=1e-12, abs=0)
    assert all(isinstance(value, float) for value in found)


@pytest.mark.parametrize("name", ["wins", "games"])
def test_sums_and_orders_are_exact(totals, name):
    counts, classes = columns(totals, name, "symmetry_class")
    by_class = [sum(itertools.compress(counts, (it == key for it in classes))) for key in sorted(set(classes))]
    pandas, polars = totals.to_pandas(), totals.to_polars()
    for frame in (pandas, polars):
        assert_exact([frame[name].sum()], [sum(counts)])
    assert_exact(pandas.groupby("symmetry_class")[name].sum(), by_class)
    assert_exact(polars.group_by("symmetry_class").agg(col(name).sum()).sort("symmetry_class")[name], by_class)
    assert_exact(pandas[name].cumsum(), itertools.accumulate(counts))
    assert_exact(polars[name].cum_sum(), itertools.accumulate(counts))
    assert_exact(pandas.sort_values(name)[name], sorted(counts))
    assert_exact(polars.sort(name)[name], sorted(counts))


def test_a_difference_is_exact(totals):
    losses = list(map(operator.sub, *columns(totals, "games", "wins")))
    for frame in (totals.to_pandas(), totals.to_polars()):
        assert_exact(frame["games"] - frame["wins"], losses)


@pytest.mark.parametrize("compare", [operator.lt, operator.eq, operator.ge])
def test_a_comparison_with_an_integer_is_exact(totals, compare):
    (wins,) = columns(totals, "wins")
    pandas, polars = totals.to_pandas(), totals.to_polars()
    for bound in [0, wins[0] - 1, wins[0], wins[0] + 1, 2**63, 2**64, 10**28]:
        kept = [count for count in wins if compare(count, bound)]
        assert_exact(pandas[compare(pandas.wins, bound)].wins, kept)
        assert_exact(polars.filter(compare(col("wins"), bound))["wins"], kept)


def test_ratios_and_means_are_floats(totals):
    wins, games = columns(totals, "wins", "games")
    shares = list(map(operator.truediv, wins, games))
    pandas, polars = totals.to_pandas(), totals.to_polars()
    for frame in (pandas, polars):
        assert_close(frame["wins"] / frame["games"], shares)
        assert_close([frame["wins"].mean(), frame["games"].mean()], [sum(it) / len(it) for it in (wins, games)])
    assert_close(100 * pandas.wins / pandas.games, (100 * share for share in shares))
    assert_close(polars.select(share=100 * col("wins") / col("games"))["share"], (100 * share for share in shares))


@pytest.mark.parametrize(
    "formula", ["wins * games", "games ** 4", "wins * 10**14", "start * wins * 10**13", "wins + 2**63", "games % 7"]
)
def test_no_arithmetic_wraps_in_pandas(totals, formula):
    expected = [eval(formula, {}, row) for row in totals.rows()]
    found = eval(formula, {}, dict(totals.to_pandas().items()))
    assert_exact([*found, found.sum()], [*expected, sum(expected)])


def test_the_product_of_a_column_is_exact_or_refused_in_pandas():
    table = pegcount.report(totals=True)["totals"]
    frame, (wins,) = table.to_pandas(), columns(table, "wins")
    assert frame.wins.prod() == frame[["wins"]].prod()["wins"] == math.prod(wins)
    for product in (frame.wins.cumprod, frame.groupby("board").wins.prod, frame.groupby("board").wins.cumprod):
        with pytest.raises((OverflowError, pa.ArrowInvalid)):
            product()


@pytest.mark.parametrize("count", [2**28 - 1, 2**28, 2**32, 2**53, 2**59])
def test_the_product_of_two_counts_has_room_where_nothing_checks_it(count):
    table = StandIn(games=[count], wins=[count])
    assert table.to_polars().select((100 * col("wins") * col("games")).sum()).item() == 100 * count**2
    assert table.to_pandas().wins.dot(table.to_pandas().games) == count**2


def test_a_column_too_large_for_polars_is_refused():
    with pytest.raises(OverflowError, match="games is too large for polars"):
        StandIn(games=[9 * 10**37] * 2).to_polars()


@pytest.mark.parametrize("count", [5, 2**60, 10**30])
def test_an_empty_cell_rounds_nothing(count):
    table = StandIn(games=[count + 1, None])
    assert_exact(table.to_pandas().games.dropna(), [count + 1])
    assert table.to_polars()["games"].to_list() == [count + 1, None]


def test_every_column_of_the_triangle_is_small():
    for table in [*pegcount.report(tables="all", dead_ends=1).values(), pegcount.winnable()]:
        assert pl.Int128 not in table.to_polars().dtypes


def test_small_counts_are_ordinary_numbers():
    table = pegcount.report(totals=True)["totals"]
    pandas, polars = table.to_pandas(), table.to_polars()
    assert pandas.describe().wins["mean"] == pytest.approx(29265.6, rel=1e-12)
    assert list(pandas.nlargest(1, "wins").wins) == [85258]
    pandas.to_parquet("totals.parquet")
    assert list(pd.read_parquet("totals.parquet").games) == list(pandas.games)
    assert polars["wins"].dtype == pl.Int64
    assert_close(100 * polars["wins"] / polars["games"], 100 * pandas.wins / pandas.games)
    assert polars.to_pandas().wins.sum() == 438984

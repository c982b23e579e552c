"""Runs the examples of docs/python.md, and compares their output."""

import doctest
import re
from pathlib import Path

import pytest

import pegcount

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = [
    pytest.param(
        text, id=str(number), marks=[pytest.mark.large] if re.search(r'report\("(english|triangle7)', text) else []
    )
    for number, text in enumerate(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL), 1)
]


def check(text):
    example = doctest.DocTestParser().get_doctest(text, {"pegcount": pegcount}, "example", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert outcome.attempted > 0
    assert outcome.failed == 0


@pytest.mark.parametrize("text", EXAMPLES)
def test_an_example_prints_what_the_page_shows(text):
    check(text)


def test_the_example_of_the_package_prints_what_it_shows():
    check(pegcount.__doc__)

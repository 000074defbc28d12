"""Running one of the tests on more cases than `tests/` has time for."""

import functools
import itertools

import pytest

cases = pytest.mark.parametrize


def widened(test, *lists):
    """The test on each combination of these `cases`, but for those that it has already."""

    @functools.wraps(test)
    def twin(**arguments):
        return test(**arguments)

    own = [mark for mark in test.pytestmark if mark.name == "parametrize"]
    twin.pytestmark = [mark for mark in test.pytestmark if mark not in own]
    done = _combinations(own)
    rest = [each for each in _combinations(lists) if each not in done]
    return cases(tuple(rest[0]), [tuple(each.values()) for each in rest])(twin)


def _combinations(marks):
    def rows(names, values):
        if isinstance(names, str):
            return [{names: value} for value in values]
        return [dict(zip(names, value, strict=True)) for value in values]

    parts = itertools.product(*(rows(*mark.args) for mark in marks))
    return [{name: value for part in each for name, value in part.items()} for each in parts]

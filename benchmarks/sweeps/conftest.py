"""Checks that take too long for `tests/`, where each has a few cases or a shorter cousin."""

import pytest

from tests.conftest import game, home, pytest_configure, services  # noqa: F401


@pytest.fixture
def drawn():
    """Here every frame is drawn, whether or not a test looks at it."""
    return True

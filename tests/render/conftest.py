import pytest


@pytest.fixture
def drawn():
    """These tests are of the picture itself."""
    return True
